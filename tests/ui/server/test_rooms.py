"""Links and seats on a real server, and `support/walk.py` as a player and a spectator."""

import json
import re
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from support.app_server import AppServer
from support.model_server import Hold, ModelServer, Reply
from support.walk import CALLS, MESSAGES, SECRET, answer, write_world

FOR_ANY_SEAT = {"history", "journal", "steps", "search", "export", "tracks", "media", "frame"}
FOR_PLAYERS = {"say", "act", "pass", "withdraw", "typing", "character"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("rooms")
    write_world(data / "worlds" / "mill")
    with (
        ModelServer(default="The wheel turns.", chunk_size=1000) as narrator,
        AppServer(data, "--base-url", narrator.base_url, "--model", "test", login=True) as app,
    ):
        yield SimpleNamespace(app=app, narrator=narrator)


def begin(app):
    host = app.visitor("owner")
    return host, host.post("stories", json={"world": "mill", "name": "Ada"}).json()["id"]


def link(host, story, place):
    return host.put(f"stories/{story}/links/{place}").json()[place]


def join(who, token, name):
    return who.post("rooms/seats", json={"token": token, "name": name})


def until(tab, wanted):
    while not wanted(message := json.loads(tab.recv(timeout=30))):
        pass
    return message


def test_links_admit_until_renewed_and_seats_run_out(server):
    (host, story), app = begin(server.app), server.app
    old, token = link(host, story, "player"), link(host, story, "player")
    stranger, member = app.visitor(), app.visitor("Bo")
    assert join(stranger, old, "Eve").status_code == 404
    assert "already in this story" in join(stranger, token, "ada").text
    assert stranger.get("rooms").status_code == 401
    assert app.visitor("Di").get("rooms").json() == []
    for _ in range(2):
        assert join(member, token, "Bo").json()["story"] == story
    assert [(each["id"], each["place"]) for each in member.get("rooms").json()] == [
        (story, "player")
    ]
    assert [join(app.visitor(), token, f"G{n}").status_code for n in range(7)] == [200] * 6 + [409]

    with member.socket(story) as tab:
        until(tab, lambda message: message["type"] == "snapshot")
        assert member.delete(f"stories/{story}/seat").status_code == 204
        with pytest.raises(ConnectionClosed):
            until(tab, lambda message: False)
    assert member.get(f"stories/{story}/search?q=a").status_code == 404
    assert host.delete(f"stories/{story}/links/player").json()["player"] is None
    assert join(member, token, "Bo").status_code == 404


@pytest.mark.parametrize("place", ["player", "spectator"])
def test_a_seat_allows_what_it_should_and_shows_nothing_of_the_hosts(server, place):
    host, story = begin(server.app)
    who = server.app.visitor("Cy" if place == "player" else None)
    assert join(who, token := link(host, story, place), "Cy").is_success
    with host.socket(story) as tab:
        answer(tab, "note", text=SECRET)
    step = host.get(f"stories/{story}/tree").json()[0]["id"]
    things = {"$story": story, "$step": step, "$checkpoint": "x"}

    def filled(fields):
        return {k: things.get(str(v), v) for k, v in fields.items() if k != "refusal"}

    calls = [call for call in CALLS if call.at.startswith("$story") and "/seat" not in call.route]
    assert len(calls) > len(FOR_ANY_SEAT)
    for call in calls:
        (method, path), at = call.route.split(), iter([story, *call.at.split()[1:]])
        url = who.url + re.sub(r"\{.*?\}", lambda _, at=at: next(at), path)
        got = who.request(method, url, params=filled(call.query), json=call.body)
        allowed = path.rpartition("/")[2] in FOR_ANY_SEAT and not call.inside
        assert got.status_code in ((200,) if allowed else (403, 404)), (call.route, got.text)
        assert SECRET not in got.text and token not in got.text, call.route

    with who.socket(story) as tab:
        for type, fields in MESSAGES.items():
            heard = answer(tab, type, **filled(fields))
            if place == "player" and type in FOR_PLAYERS:
                assert heard[-1]["type"] == "done", (type, heard[-1])
            else:
                assert "Your seat" in heard[-1]["message"], type
            assert SECRET not in json.dumps(heard)


def test_a_round_that_a_crash_cuts_short_is_answered_once(server):
    (host, story), guest = begin(server.app), server.app.visitor()
    join(guest, link(host, story, "player"), "Bo")
    server.narrator.queue(Reply(hold := Hold()), "Both are heard.")
    with host.socket(story) as first, guest.socket(story) as second:
        answer(first, "say", text="I knock.")
        answer(second, "say", text="I push.")
        assert hold.reached.wait(30)
        server.app.stop()
    server.app.start()
    with guest.socket(story) as tab:
        until(tab, lambda message: "status" in message and message["status"]["turn"])
    turns = [(each["said"], each["text"]) for each in host.get(f"stories/{story}/tree").json()[1:]]
    assert turns == [("Ada: I knock. Bo: I push.", "Both are heard.")]
