import pytest

from support.replies import WORLD, effects, read
from taleloom.directives import parse_reply
from taleloom.spec.effects import Cue, Refusal, Stage, Write
from taleloom.spec.values import Plain
from taleloom.spec.world import World


def write(path, operation, value=None):
    return Write(tuple(path.split("/")), operation, value)


@pytest.mark.parametrize(
    "raw",
    [
        "[health: -5]",
        "[ HEALTH : − 5 ]",
        "[health:-5]",
        "【health：－５】",
        "［health: –5］",
        "[health -5]",
        "[health-5]",
        "[health -= 5]",
        "[health subtract 5]",
        "[health: Subtract 5]",
        "[health: subtract: 5]",
        "[health: -5 (from the fall, 3 floors)]",
        "[health: -5 HP]",
        "[health: -5, from the fall]",
        "[health: -5,]",
        "[health: -5.]",
        "[**health**: -5]",
        "[**health:** -5]",
        "[health: **-5**]",
        "[variable: health: -5]",
        "[variableId: health -5]",
        "[game-state.health: -5]",
        "[\n  health: -5\n]",
        "[health:\n-5]",
        "[[health: -5]]",
        r"\[health: -5\]",
    ],
)
def test_one_write_in_many_spellings(raw):
    assert effects(raw) == [write("health", "subtract", "5")]


@pytest.mark.parametrize(
    ("raw", "path", "operation", "value"),
    [
        ("[health: +5]", "health", "add", Plain("5")),
        ("[health: *1.5]", "health", "multiply", Plain("1.5")),
        ("[health: multiply by 2]", "health", "multiply", Plain("2")),
        ("[health: set -5]", "health", "set", Plain("-5")),
        ("[health: set to 5]", "health", "set", Plain("5")),
        ("[health = 5]", "health", "set", Plain("5")),
        ('[health: set "30"]', "health", "set", "30"),
        ("[health: 40/100]", "health", "set", Plain("40/100")),
        ("[coins: +1,000]", "coins", "add", Plain("1,000")),
        ("[coins: +1e999]", "coins", "add", Plain("1e999")),
        ("[has_key: toggle]", "has_key", "toggle", None),
        ("[has key toggle]", "has_key", "toggle", None),
        ("[has_key: toggle (found it)]", "has_key", "toggle", None),
        ("[has_key: yes (found it)]", "has_key", "set", Plain("yes")),
        ("[mood: settled]", "mood", "set", Plain("settled")),
        ("[mood: addicted]", "mood", "set", Plain("addicted")),
        ("[mood: set together]", "mood", "set", Plain("together")),
        ("[mood: 007]", "mood", "set", Plain("007")),
        ("[mood | wary]", "mood", "set", Plain("wary")),
        ("[mood: cold, wet; tired]", "mood", "set", Plain("cold, wet; tired")),
        ("[mood: grim (for now)]", "mood", "set", Plain("grim (for now)")),
        ("[mood: *sigh*]", "mood", "set", Plain("*sigh*")),
        ("[mood: the miners' dread]", "mood", "set", Plain("the miners' dread")),
        ("[mood: 'tis well]", "mood", "set", Plain("'tis well")),
        ("[mood: set 'Ada's, too']", "mood", "set", "Ada's, too"),
        ("[mood: “a] b” (why not)]", "mood", "set", "a] b"),
        ("[health: 10 damage]", "health", "set", Plain("10 damage")),
        ('[mood: ""]', "mood", "set", ""),
        ('[mood: "[coins: +9]"]', "mood", "set", "[coins: +9]"),
        (r'[mood: "a\n\"b\" \ud83d\ude00 C:\d"]', "mood", "set", 'a\n"b" 😀 C:\\d'),
        ('[mood: append "a\n\nb"]', "mood", "append", "a\n\nb"),
        ('[mood append " too"]', "mood", "append", " too"),
        ("[place: shaft (at last)]", "place", "set", Plain("shaft")),
        ("[place: gallery (north)]", "place", "set", Plain("gallery (north)")),
        ("[bag: push rope]", "bag", "push", Plain("rope")),
        ("[bag: -rope]", "bag", "subtract", Plain("rope")),
        ("[bag: +2 coils]", "bag", "add", Plain("2 coils")),
        ("[bag: delete 0]", "bag", "delete", Plain("0")),
        ("[bag: [1,2]]", "bag", "set", [1, 2]),
        ("[bag: set []]", "bag", "set", []),
        ("[bag: ['a', “b”, c d, true, null,]]", "bag", "set", ["a", "b", "c d", True, None]),
        ("[bag: [NaN]]", "bag", "set", ["NaN"]),
        ('[crew: merge {"b": {"t": ["a]b"]}}]', "crew", "merge", {"b": {"t": ["a]b"]}}),
        ("[crew: {bo: 1.5, 'cy': {}}]", "crew", "set", {"bo": 1.5, "cy": {}}),
        ('[crew: merge\n{\n  "a": 1,\n\n  "b": [\n2\n]\n}\n]', "crew", "merge", {"a": 1, "b": [2]}),
        ("[crew.ada: delete]", "crew/ada", "delete", None),
        ("[Crew.ada.gear[0].hp: -1]", "crew/ada/gear/0/hp", "subtract", Plain("1")),
        ('[crew["Old Tom"].trust +1]', "crew/Old Tom/trust", "add", Plain("1")),
        ("[crew.Old Tom.trust: 3 (wary)]", "crew/Old Tom/trust", "set", Plain("3")),
        ("[quest.main.step: +1]", "quest.main/step", "add", Plain("1")),
        ("[steady nerve -4]", "nerve", "subtract", Plain("4")),
        ("[Air (litres): -4]", "air", "subtract", Plain("4")),
        ("[room-2 +1]", "room-2", "add", Plain("1")),
        ("【体力：＋２】", "体力", "add", Plain("2")),
        ("[शक्ति: 2]", "शक्ति", "set", Plain("2")),
    ],
)
def test_a_write(raw, path, operation, value):
    (found,) = effects(raw)
    assert found == write(path, operation, value)
    assert type(found.value) is type(value)


@pytest.mark.parametrize(
    ("raw", "singles"),
    [
        ("[health: -3, coins: +4]", "[health: -3][coins: +4]"),
        ("[health: -3 | coins: +4]", "[health: -3][coins: +4]"),
        ("[health -3; coins +4]", "[health: -3][coins: +4]"),
        ("【health：-3，体力：+4】", "[health: -3][体力: +4]"),
        ("[health: -3\ncoins: +4]", "[health: -3][coins: +4]"),
        ("[health: -3,\n coins: +4]", "[health: -3][coins: +4]"),
        ("[mood: cold, wet, coins: 4]", "[mood: cold, wet][coins: 4]"),
        (
            '[mood: append "x", append "y", "z"]',
            "[mood: append 'x'][mood append 'y'][mood append 'z']",
        ),
        ("[bag: push {a: 1}, {a: 2}, b]", "[bag: push {a: 1}][bag: push {a: 2}][bag: push b]"),
        ("[mana: -3, health: +1, luck: 2]", "[mana: -3][health: +1][luck: set 2]"),
        ("[health: -3, audio: rain play]", "[health: -3][audio: rain play]"),
        ("[audio: rain stop, wind play]", "[audio: rain stop][audio: wind play]"),
    ],
)
def test_several_in_one_bracket(raw, singles):
    assert effects(raw) == effects(singles)


@pytest.mark.parametrize(
    ("raw", "cue"),
    [
        ("rain play", Cue("rain", "play")),
        ("rain", Cue("rain", "play")),
        ("Play builtin:rain", Cue("builtin:rain", "play")),
        ('play "dark music"', Cue("dark music", "play")),
        ("dark music play 3", Cue("dark music", "play")),
        ("player-theme stop (it ends)", Cue("player-theme", "stop")),
        ("7 play", Cue("7", "play")),
        ("stop", Cue("all", "stop")),
        ("rain volume 0.3", Cue("rain", "volume", volume=0.3)),
        ("rain, play, volume: 30%", Cue("rain", "play", volume=0.3)),
        ("rain volume 7", Cue("rain", "volume", volume=1)),
        ("rain volume -1", Cue("rain", "volume", volume=0)),
        ("rain crossfade", Cue("rain", "crossfade", fade=1)),
        ("rain crossfade 2 chain:wind", Cue("rain", "crossfade", fade=2, chain="wind")),
        ("crossfade to rain over 500ms", Cue("rain", "crossfade", fade=0.5)),
        ("rain fade out 9999", Cue("rain", "stop", fade=60)),
        ("rain stop fade 2", Cue("rain", "stop", fade=2)),
    ],
)
def test_a_cue(raw, cue):
    assert effects(f"[audio: {raw}]") == [cue]


def test_a_cue_may_lack_its_colon():
    assert effects("[Audio rain play]") == [Cue("rain", "play")]


def test_stage_tags():
    raw = '[Speaker: "Ada, the guide"][face: wry][image:https://a.b/c.png|alt=A map][bg: shaft]'
    assert effects(raw) == [
        Stage("speaker", "Ada, the guide", at=7),
        Stage("face", "wry", at=7),
        Stage("image", "https://a.b/c.png", at=7, options={"alt": "A map"}),
        Stage("bg", "shaft", at=7),
    ]


def test_a_variable_takes_a_tag_over():
    world = World.model_validate({"format": 1, "name": "W", "variables": {"bg": "day"}})
    assert read("[BG: night]", world).effects == (Write(("bg",), "set", "night", "[BG: night]"),)


@pytest.mark.parametrize(
    ("raw", "code"),
    [
        ("[mana: -5]", "unknown-variable"),
        ('[time of day: "dusk"]', "unknown-variable"),
        ("[lamp: toggle]", "unknown-variable"),
        ("[lamp: Set 5]", "unknown-variable"),
        ("[health:]", "malformed"),
        ("[health: add]", "malformed"),
        ("[has_key: toggle false]", "malformed"),
        ("[crew..trust: 1]", "malformed"),
        ('[mood: set "a" and "b"]', "malformed"),
        ('[mood: set "grim]', "malformed"),
        ('[crew: merge {"a": 1]', "malformed"),
        ('[crew: merge {"a": "b}]', "malformed"),
        ("[audio: play]", "malformed"),
        ("[audio: rain volume loud]", "malformed"),
        ("[audio: rain volume 1e999]", "malformed"),
        ("[speaker: ]", "malformed"),
        ("[bag: [1e999]]", "bad-value"),
        pytest.param("[bag: " + "[" * 3000 + "]" * 3000 + "]", "bad-value", id="deep"),
        ("[<id>: +<amount>]", "placeholder"),
        ('[<id>: set "<text>"]', "placeholder"),
        ("[<id>: <value>]", "placeholder"),
        ("[<id>.<key>: <value>]", "placeholder"),
        ("[has_key: set <true or false>]", "placeholder"),
        ("[crew: merge <JSON object>]", "placeholder"),
        ("[health: -<amount>]", "placeholder"),
        ('[mood: set "<text>"]', "placeholder"),
        ('[crew: merge {"<key>": <value>}]', "placeholder"),
        ("[crew.<key>: 3]", "placeholder"),
        ("[audio: <track> play]", "placeholder"),
    ],
)
def test_a_refusal(raw, code):
    (refusal,) = effects(raw)
    assert isinstance(refusal, Refusal)
    assert refusal.code == code
    assert not refusal.reason.endswith(".")


def test_a_suggestion_never_gives_away_a_hidden_variable():
    near, secret = read("[helth: -1] [traitr: set 1]").effects
    assert near.source == "[helth: -1]"
    assert "did you mean 'health'" in near.reason
    assert "traitor" in WORLD.variables
    assert "traitor" not in secret.reason


@pytest.mark.parametrize(
    "directive",
    [
        "[health: -25]",
        "[Steady Nerve -4]",
        '[crew: merge {\n"a": ["b]c", 1]\n}]',
        "[audio: a play]",
    ],
)
def test_a_directive_cut_off_anywhere_is_hidden_and_refused(directive):
    for length in range(3, len(directive)):
        reply = read("Dust falls. **" + directive[:length])
        assert reply.text == "Dust falls."
        assert [effect.code for effect in reply.effects] == ["cut-off"]


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("A. [health: -5\nB.\n\nC. [coins: +1]", "A.\nB.\n\nC."),
        ('A. [crew: merge {"a": 1\n\n"B," she says. [coins: +1]', 'A.\n\n"B," she says.'),
        ('A. [mood: set "grim] B said "hello". [coins: +1]', 'A. B said "hello".'),
        ('A. [mood: set "grim]\n"Hello." [coins: +1]', 'A.\n"Hello."'),
        ("A. [health: -5 [coins: +1] B.", "A. B."),
    ],
)
def test_a_broken_directive_does_not_swallow_the_story(raw, text):
    reply = read(raw)
    assert reply.text == text
    assert [type(effect) for effect in reply.effects] == [Refusal, Write]


def test_a_value_past_the_limit_is_refused_before_it_is_read():
    (refusal,) = parse_reply(f'[mood: "{"a" * 1_100_000}"]', WORLD).effects
    assert (refusal.code, refusal.reason) == ("bad-value", "a variable holds 1 MB at most")
