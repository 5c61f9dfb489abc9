import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.replies import read, stream, told
from taleloom.spec.effects import Cue, Refusal, Stage

CHANGES = [{"variableId": "Steady Nerve", "operation": "subtract", "value": 5}]
PROSE = 'She says "go".\n\n灯 😀 \\ out.'


@pytest.mark.parametrize("frame", ["@", "```json\n@\n```", "<think>{Z}</think>\n```\n@"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("order", [list, reversed])
def test_the_narrative_streams_and_the_changes_apply(frame, indent, order):
    pairs = [("narrative", PROSE), ("turn", 3), ("stateChanges", CHANGES)]
    raw = frame.replace("@", json.dumps(dict(order(pairs)), indent=indent))
    assert told(raw) == (PROSE, [("nerve", "subtract", 5)])
    shown = stream(raw)[0]
    assert "She sa" in shown
    assert all(PROSE.startswith(text) for text in shown)


def test_a_flat_map_sets():
    raw = '{"narrative": "A.", "stateChanges": {"health": -5, "bag": ["x"], "mana": 1}}'
    assert told(raw)[1] == [("health", "set", -5), ("bag", "set", ["x"]), "unknown-variable"]


def test_sound_and_pictures():
    sound = {"trackId": "play", "action": "crossfade", "volume": 3, "fadeDuration": 2}
    raw = json.dumps({"narrative": "A.", "audioEffects": [sound], "sceneImages": ["map"]})
    cue, picture = read(raw).effects
    assert cue == Cue("play", "crossfade", 1, 2, source=cue.source)
    assert picture == Stage("image", "map", "[image: map]", at=2)


def test_cut_off_anywhere_it_keeps_what_is_whole():
    raw = json.dumps({"narrative": PROSE, "stateChanges": CHANGES, "sceneImages": []})
    for length in range(len('{"narrative": "'), len(raw)):
        text, effects = told(raw[:length])
        assert PROSE.startswith(text)
        assert (text == PROSE) == (length >= raw.index("out.") + 4)
        assert (("nerve", "subtract", 5) in effects) == (length > raw.index("5}"))


def test_unescaped_quotes_and_line_breaks_are_forgiven():
    raw = '{"narrative": ""Go", "now," he says.\nB.", "stateChanges": {"coins": 1,},}'
    assert told(raw) == ('"Go", "now," he says.\nB.', [("coins", "set", 1)])


def test_a_change_both_said_and_listed_counts_once():
    raw = json.dumps({"narrative": "A. [nerve: -5] [coins: +1]", "stateChanges": CHANGES})
    assert told(raw) == ("A.", [("coins", "add", "1"), ("nerve", "subtract", 5)])


keys = st.sampled_from(["variableId", "operation", "value", "trackId", "action", "volume", "bag"])
leaves = st.none() | st.floats() | st.text(max_size=4) | st.sampled_from(["bag", "push", "play"])
anything = st.recursive(leaves, lambda v: st.lists(v, max_size=3) | st.dictionaries(keys, v))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(anything)
def test_lists_of_any_shape_leave_the_narrative_whole(junk):
    lists = dict.fromkeys(("stateChanges", "audioEffects", "sceneImages"), junk)
    reply = read(json.dumps({"narrative": "A.", **lists}))
    assert reply.text == "A."
    assert all(effect.reason for effect in reply.effects if isinstance(effect, Refusal))
