from hypothesis import given, settings
from hypothesis import strategies as st

from taleloom.audio import Loop, follow, mix
from taleloom.spec.effects import Cue
from taleloom.spec.state import State
from taleloom.spec.world import World

TRACKS = {
    "calm": {"type": "bgm", "sound": "builtin:calm", "volume": 0.5, "fade_in": 2, "fade_out": 3},
    "dirge": {"type": "bgm", "sound": "builtin:dirge"},
    "chase": {"type": "bgm", "sound": "builtin:tension"},
    "fanfare": {"type": "bgm", "sound": "builtin:chime", "loop": False},
    "rain": {"type": "ambient", "sound": "builtin:rain"},
    "cave": {"type": "ambient", "sound": "builtin:cave"},
    "bell": {"type": "sfx", "sound": "builtin:bell"},
}


def world(**audio):
    return World.model_validate({"format": 1, "name": "W", "audio": {"tracks": TRACKS, **audio}})


def after(*cues):
    loops = {}
    for cue in cues:
        loops = follow(world(), loops, cue)
    return loops


def playing(world, loops=None, **variables):
    return [loop.track for loop in mix(world, State("s", variables, loops=loops or {})).loops]


def test_play_adds_a_loop_and_stops_nothing():
    cues = Cue("calm", "play"), Cue("dirge", "play", volume=0.4), Cue("bell", "play")
    assert after(*cues) == {"calm": 1, "dirge": 0.4}


def test_crossfade_ends_other_music_and_keeps_ambience():
    before = Cue("calm", "play"), Cue("rain", "play")
    assert after(*before, Cue("dirge", "crossfade")) == {"rain": 1, "dirge": 1}
    assert after(*before, Cue("fanfare", "crossfade")) == {"rain": 1}


def test_stop_ends_one_track_or_all():
    before = Cue("calm", "play"), Cue("rain", "play")
    assert after(*before, Cue("calm", "stop")) == {"rain": 1}
    assert after(*before, Cue("all", "stop")) == {}


def test_volume_changes_only_what_plays():
    cues = Cue("rain", "play"), Cue("rain", "volume", 0), Cue("calm", "volume", 0.3)
    assert after(*cues) == {"rain": 0}


def test_a_chained_loop_counts_as_playing_at_once():
    assert after(Cue("bell", "play", volume=0.2, chain="dirge")) == {"dirge": 1}
    assert after(Cue("dirge", "play", 0.3), Cue("bell", "play", chain="dirge")) == {"dirge": 0.3}
    assert after(Cue("bell", "play", chain="fanfare")) == {}
    assert after(Cue("bell", "play", chain="unknown")) == {}
    assert after(Cue("rain", "play", chain="dirge")) == {"rain": 1}


def test_a_cue_scales_the_volume_of_its_track():
    assert mix(world(), State("s", loops={"calm": 0.5})).loops == (Loop("calm", 0.25, 2, 3),)


def test_the_highest_priority_holds_the_music_while_it_matches():
    music = [
        {"track": "dirge", "if": "health < 50"},
        {"track": "chase", "if": "health < 20", "priority": 1, "fade": 4},
    ]
    haunted, cued = world(music=music), {"calm": 1, "rain": 1}
    assert playing(haunted, cued, health=90) == ["calm", "rain"]
    assert playing(haunted, cued, health=40) == ["dirge", "rain"]
    assert mix(haunted, State("s", {"health": 5})).loops == (Loop("chase", 1, 4, 4),)


def test_of_equal_priorities_the_first_written_wins():
    assert playing(world(music=[{"track": "chase"}, {"track": "calm"}])) == ["chase"]


def test_ambience_plays_whenever_it_matches_and_leaves_the_playlist_alone():
    music = [{"track": "rain", "priority": 9}, {"track": "cave", "if": "place == 'cellar'"}]
    wet = world(music=music, playlist=["calm"])
    assert playing(wet, place="hall") == ["rain"]
    assert playing(wet, {"rain": 1}, place="cellar") == ["rain", "cave"]
    assert mix(wet, State("s")).playlist == ("calm",)


def test_the_playlist_waits_for_other_music():
    listed = world(
        playlist={"tracks": ["dirge", "calm"], "gap": 2}, music=[{"track": "chase", "if": "hunted"}]
    )
    idle = mix(listed, State("s"))
    assert (idle.playlist, idle.gap) == (("dirge", "calm"), 2)
    assert mix(listed, State("s", loops={"calm": 1})).playlist == ()
    assert mix(listed, State("s", {"hunted": True})).playlist == ()


def test_a_shuffle_differs_between_stories_and_holds_within_one():
    shuffled = world(playlist={"tracks": ["calm", "dirge", "chase"], "shuffle": True})
    orders = {mix(shuffled, State(str(seed))).playlist for seed in range(60)}
    assert len(orders) == 6
    assert mix(shuffled, State("s")) == mix(shuffled, State("s", turn=7, draws=3))


def test_what_cannot_last_is_left_out():
    edited = world(music=[{"track": "gone"}, {"track": "bell"}], playlist=["gone", "calm"])
    heard = mix(edited, State("s", loops={"gone": 1}))
    assert (heard.loops, heard.playlist) == ((), ("calm",))


ids = st.sampled_from(sorted(TRACKS))
cues = st.builds(
    Cue,
    ids,
    st.sampled_from(["play", "stop", "volume", "crossfade"]),
    volume=st.none() | st.floats(-1, 3),
    chain=st.none() | ids,
)


@settings(derandomize=True)
@given(st.lists(cues))
def test_only_looping_tracks_last_and_the_old_state_is_untouched(cues):
    plain, loops = world(), {}
    for cue in cues:
        before, copy = loops, dict(loops)
        loops = follow(plain, before, cue)
        assert before == copy
    for loop in mix(plain, State("s", loops=loops)).loops:
        assert plain.audio.tracks[loop.track].loops
        assert 0 <= loop.volume <= 1
