import pytest

from support.replies import read, stream, told, world_with
from taleloom.spec.effects import Stage

HURT = ("health", "subtract", "5")
PATCH = '[{"op": "delta", "path": "/health", "value": -5}]'
PATCHED = ("health", "add", -5)


@pytest.mark.parametrize(
    ("form", "effects"),
    [
        ("<rationale>Z [health: -5]</rationale>", []),
        ("<directive>Z\n\n[health: -5] Z</directive>", [HURT]),
        ("<State-Changes>\n- Z: [health: -5]\n</state-changes>", [HURT]),
        ("[state-changes]\nZ [health: -5]\n[/state-changes]", [HURT]),
        ("[state-changes]\n[health: -5]", [HURT]),
        ('<yumina-state v="1"> Z [health: -5]', []),
        ("<yumina-state>\nZ\n</yumina-state>", []),
        (
            f"<UpdateVariable><Analysis>Z\n\nZ</Analysis><JSONPatch>{PATCH}</JSONPatch></UpdateVariable>",
            [PATCHED],
        ),
        (f"<UpdateVariable>\n<JSONPatch>\n```json\n{PATCH}\n```\n</JSONPatch>", [PATCHED]),
        (f"```xml\n<JSONPatch>{PATCH}</JSONPatch>\n```", [PATCHED]),
        ("<UpdateVariable>\n_.set('Z', 1, 2);\n</UpdateVariable>", []),
        ("<UpdateVariable><JSONPatch>[{Z</JSONPatch></UpdateVariable>", ["malformed"]),
        (PATCH, [PATCHED]),
        (
            '```json\n[\n  {"op": "remove", "path": "/crew/ada"}\n]\n```',
            [("crew.ada", "delete", None)],
        ),
        ('```json\n{"health":"-5", "mood": "set Z"}\n```', [HURT, ("mood", "set", "Z")]),
        (
            '```\n[{"has_key": "toggle"}, {"Z": "+1"}]\n```',
            [("has_key", "toggle", None), "unknown-variable"],
        ),
        (
            '[state: {"health": 1, "crew.ada.job": "Z]"}]',
            [("health", "set", 1), ("crew.ada.job", "set", "Z]")],
        ),
        ('[state: {"health": 1e999}]', ["bad-value"]),
        ("[No state changes]", []),
        ("[Update: none] [health: -5]", [HURT]),
        ("[/game-state]", []),
        ("<maintext>\n</maintext>\n<sum>", []),
    ],
)
def test_a_form_is_obeyed_and_never_shown(form, effects):
    raw = f"A.\n\n{form}\n\nB."
    assert told(raw) == ("A.\n\nB.", effects)
    assert set(stream(raw)[0]) <= {"", "A", "A.", "A.\n\nB", "A.\n\nB."}


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"health": "-5", "name": "Ada"}\n```',
        '```json\n{"offset": "-5"}\n```',
        '```json\n{"mood": "settled"}\n```',
        '{"health": "-5"}',
        '{"title": "Log", "entry": {"narrative": "x"}}',
        'It reads:\n\n```json\n{"narrative": "x"}\n```',
        '[{"op": "replace", "path": "/reactor", "value": 1}]',
        "```html\n<option>\nOne\n</option>\n```",
        "<option>Run</option> The <directive> tag, and [no changes] at all.",
        "[Update: the bridge is down]",
        "A.\n\nMood: grim",
        "A.\nmood: grim",
        "A.\n\nmood: grim\n\nB.",
        "A.\n\nhealth: 5",
        "A.\n\ntraitor: Bo",
        "A.\n\n```\n\nmood: grim",
        "A.\n\nmood",
    ],
)
def test_what_only_looks_like_one_stays(text):
    assert told(text) == (text, [])


def test_a_patch_is_rooted_at_game_state_where_there_is_one():
    steps = """[{"op": "replace", "path": "/a~1b/c", "value": "x"}, {"op": "move", "path": "/a"},
        {"op": "insert", "path": "/l/-", "value": 1}, {"op": "insert", "path": "/n", "value": 2}]"""
    world = world_with(variables={"game_state": {"start": {}}})
    assert told(f"<UpdateVariable><JSONPatch>{steps}</JSONPatch></UpdateVariable>", world)[1] == [
        ("game_state.a/b.c", "set", "x"),
        "malformed",
        ("game_state.l", "push", 1),
        ("game_state.n", "set", 2),
    ]


def test_forms_apply_in_reading_order():
    raw = f"[health: set 9] <JSONPatch>{PATCH}</JSONPatch> [health: -5]"
    assert told(raw)[1] == [("health", "set", "9"), PATCHED, HURT]


def test_a_patch_that_is_cut_off_is_hidden_and_refused():
    assert told(f"A.\n<UpdateVariable>\n<JSONPatch>{PATCH[:20]}") == ("A.", ["cut-off"])


@pytest.mark.parametrize(
    ("ending", "effects"),
    [
        ("mood: grim\n**place:** shaft", [("mood", "set", "grim"), ("place", "set", "shaft")]),
        ("mood：冷\n\nplace\n- a\n- b\n", [("mood", "set", "冷"), ("place", "set", "- a\n- b")]),
        ("**Directives:**", []),
    ],
)
def test_last_paragraphs_set_text_variables(ending, effects):
    assert told(f"A.\n\n{ending}") == ("A.", effects)
    assert set(stream(f"A.\n\n{ending}")[0]) == {"A", "A."}


def test_blank_lines_collapse_outside_code():
    assert read("A\n\n\n\nB\n```\nc\n\n\nd\n\n\n```").text == "A\n\nB\n```\nc\n\n\nd\n\n\n```"


def test_a_picture_has_its_place_and_options():
    tag = '[image:https://a.b/c,d.png|alt=|caption="Dusk, at last"|size=lg]'
    reply = read(f"[health: -5] One.\n\n{tag}\n\nTwo.", world_with(variables={"size": "m"}))
    options = {"alt": "", "caption": "Dusk, at last", "size": "lg"}
    assert reply.effects[1:] == (Stage("image", "https://a.b/c,d.png", tag, 4, options),)


def test_with_directives_off_only_reasoning_goes():
    text = f"[health: -5] [audio: rain]\n<JSONPatch>{PATCH}</JSONPatch>\n\nmood: grim"
    assert told(f"<think>Z</think>{text}", world_with(settings={"directives": False})) == (text, [])
