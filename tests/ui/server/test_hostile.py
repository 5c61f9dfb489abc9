"""A slice of `benchmarks/hostile_socket.py`."""

from support.hostile import siege
from support.walk import CALLS


def test_junk_and_odd_values_are_refused_and_the_story_goes_on(tmp_path):
    of_play = [c for c in CALLS if c.at in ("", "$story") and "/api/stories" in c.route]
    with siege(tmp_path) as run:
        run.limits()
        run.socket(bursts=10)
        run.routes([c for c in of_play if c.body or c.query], things := run.begin(), each=3)
        run.require_playable(things["story"])
    assert run.faults == []
    assert run.answers.keys() == {"accepted", "refused", "2xx", "4xx"}
