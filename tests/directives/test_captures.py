import pytest

from support.replies import read, stream, told, world_with
from taleloom.spec.effects import Signal
from taleloom.spec.values import Plain


def capturing(**capture):
    return world_with(captures={"one": capture})


@pytest.mark.parametrize("form", ["<panel>@</panel>", "[Panel]@[/panel]", "【panel】@【/panel】"])
def test_a_hidden_tag_sets_its_fields_and_never_flashes(form):
    world = capturing(tag="panel", hide=True, fields=True)
    inside = "\n- **Health:** 40/100 | steady nerve＝x; Steady Nerve=3\n\nmood：007; sky: red\n"
    raw = f"A.\n\n{form.replace('@', inside)}\n\nB."
    writes = [("health", "set", "40"), ("nerve", "set", "3"), ("mood", "set", "007")]
    assert told(raw, world) == ("A.\n\nB.", writes)
    assert all(type(effect.value) is Plain for effect in read(raw, world).effects)
    assert all("A.\n\nB.".startswith(text) for text in stream(raw, world)[0])


def test_every_find_goes_down_every_route():
    world = capturing(tag="n", set="mood", append="mood", push="bag", emit="e", channels="c")
    text, effects = told("<n> x </n> <n>y [coins: +1]</n>", world)
    assert text == "<n> x </n> <n>y </n>"
    assert effects[1:6] == [
        ("mood", "set", "x"),
        ("mood", "append", "x"),
        ("bag", "push", "x"),
        Signal("event", "e", "x"),
        Signal("channel", "c", "x"),
    ]
    assert effects[-1] == Signal("channel", "c", "y")


def test_a_pattern_gives_its_first_group_and_pictures_keep_their_place():
    world = capturing(pattern=r"/\(found (\w+)\)/", hide=True, push="bag")
    reply = read("A (found rope) b.\n\n[image: map]\n\nC.", world)
    assert (reply.text, reply.effects[0].at, reply.effects[1].value) == ("A b.\n\nC.", 4, "rope")


def test_an_unclosed_tag_takes_only_the_last_paragraph():
    world = capturing(tag="n", hide=True, set="mood")
    assert told("A. <n>sec", world) == ("A.", ["cut-off"])
    assert told("<n>x\n\nA.", world) == ("<n>x\n\nA.", [])


@pytest.mark.parametrize("tag", ["thought", "sum", "directive"])
def test_a_tag_that_would_be_dropped_is_left_for_its_capture(tag):
    world = capturing(tag=tag, hide=True, set="mood")
    assert told(f"A.\n<{tag}>\nx\n</{tag}>", world) == ("A.", [("mood", "set", "x")])


def test_one_that_is_off_does_nothing():
    assert told("<n>x</n>", capturing(tag="n", hide=True, enabled=False)) == ("<n>x</n>", [])


def test_a_slow_pattern_is_refused():
    text = "a" * 60 + "!"
    assert told(text, capturing(pattern="/(a|aa)+$/", hide=True)) == (text, ["slow-pattern"])
