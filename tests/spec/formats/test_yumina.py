"""What a Yumina file becomes, and what its import reports."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.yumina import ORCHARD, data, said, translate
from taleloom.spec.formats import yumina
from taleloom.spec.formats.translation import Foreign
from taleloom.spec.loading import load_world
from taleloom.spec.problems import FormatError

BUNDLE = {
    **{"bundleVersion": "3.0.0", "name": "Dice", "createdAt": "2025-01-01", "tags": []},
    **{"entries": [], "variables": [], "rules": [], "settings": [{"id": "sides"}]},
}


@pytest.mark.parametrize(
    "file",
    [
        ORCHARD,
        BUNDLE,
        {"format": "yumina.ui-package"},
        {"entries": []},
        {"entries": [{"content": "x", "keywords": ["y"]}]},
        {"settings": {"systemPrompt": "Narrate."}},
        {"data": {"schema": json.dumps({"world": ORCHARD})}},
    ],
)
def test_it_knows_its_own_files(file):
    assert yumina.recognises(file)


@pytest.mark.parametrize(
    "file",
    [
        None,
        [ORCHARD],
        {"format": 1, "name": "Native", "entries": []},
        {"name": "Native", "entries": {"a": "Text"}, "settings": {"scan_depth": 3}},
        {"name": "Native", "settings": {"temperature": 1}},
        {"name": "Native", "rules": [{"when": "every turn", "then": []}]},
        {"name": "Native", "entries": ["Text"]},
        {"spec": "lorebook_v3", "data": {"entries": []}},
        {"spec": "chara_card_v2", "data": {"name": "Mira"}},
        {"name": "Book", "entries": [{"keys": ["a"], "content": "b"}]},
        {"entries": {"0": {"key": ["a"], "content": "b"}}},
        {"kind": "memory", "entries": [{"keywords": ["a"], "entry": "b"}]},
    ],
)
def test_it_claims_no_other_file(file):
    assert not yumina.recognises(file)


def test_a_ui_package_is_refused_by_name():
    with pytest.raises(FormatError, match="UI package"):
        yumina.translate(Foreign({"format": "yumina.ui-package"}, "file"))


def test_a_bundle_keeps_its_install_form_apart_from_settings():
    assert (yumina.kind({"data": BUNDLE}), yumina.kind(ORCHARD)) == ("bundle", "world")
    translation = translate(BUNDLE)
    assert translation.world["extras"]["yumina"]["installSettings"] == [{"id": "sides"}]
    assert translation.problems == []


def test_a_wrapper_lends_its_name():
    world = translate({"name": "Outer", "yuminaOrigin": "x", "schema": '{"rules": []}'}).world
    assert (world["name"], world["extras"]) == (
        "Outer",
        {"yumina": {"wrappers": [{"name": "Outer"}]}},
    )


def test_a_sound_world_loads_without_a_warning(tmp_path):
    path = tmp_path / "orchard.json"
    path.write_text(json.dumps(ORCHARD), encoding="utf-8")
    assert [str(warning) for warning in load_world(path).warnings] == []


def test_parts_are_written_as_a_person_would():
    world = translate(ORCHARD).world
    assert world["variables"]["price"] == {
        "start": 0,
        "formula": "round(if(apples == 0, 0, coins / apples)) + 1",
    }
    assert world["books"]["rich"] == {"if": "coins >= 100"}
    assert world["entries"]["talk"] == {
        "text": "<START>\n{{user}}: Hello\n{{char}}: Mind the bees.",
        "place": "examples",
    }
    assert world["rules"]["poor"] == {
        "when": "coins drops below 2",
        "then": [{"disable": "rules.bees"}],
    }
    assert world["backgrounds"]["rows"] == {
        "source": "https://example.com/rows.png",
        "default": True,
        "dim": 0.4,
    }
    assert world["rewrites"]["loud"] == {
        "find": "/!+/g",
        "replace": "<b>$&</b>",
        "where": "screen",
        "html": True,
    }
    assert [panel["type"] for panel in world["panels"]] == ["bar", "text", "grid", "image", "web"]
    assert world["panels"][0] == {
        "type": "bar",
        "name": "Coins",
        "variable": "coins",
        "color": "#cc8800",
    }


def test_actions_get_buttons_unless_they_need_parameters():
    world = translate("""
        variables: [{id: n, defaultValue: 0}]
        rules:
          - {id: a, name: Buy (enough), trigger: {type: action, actionId: buy}}
          - {id: b, name: Buy (too poor), trigger: {type: action, actionId: buy}}
          - {id: c, trigger: {type: action, actionId: bet}, actions: [{type: modify-variable, variableId: n, valueRef: param.n}]}
    """).world
    assert world["actions"] == {"buy": "Buy"}


def test_unknown_fields_go_to_the_nearest_part():
    world = translate("""
        mystery: 1
        settings: {layoutMode: split}
        entries: [{id: e, alwaysSend: true, content: x, folderId: f, sealed: false}, 7]
        rules: [{id: r, trigger: {type: every-turn, note: n}, actions: [{type: dance}]}]
    """).world
    assert world["extras"]["yumina"] == {
        "mystery": 1,
        "settings": {"layoutMode": "split"},
        "entries": [7],
    }
    assert world["entries"]["e"]["extras"]["yumina"] == {"folderId": "f", "sealed": False}
    assert world["rules"]["r"]["extras"]["yumina"] == {
        "trigger": {"note": "n"},
        "actions": [{"type": "dance"}],
    }


def test_malformed_fields_cost_only_themselves():
    translation = translate("""
        entries:
          - {id: e, content: One, keywords: cat, section: chat-history, depth: "2", enabled: [1]}
          - {id: e, content: Two, alwaysSend: true, conditions: null}
          - {content: Three, alwaysSend: true}
        variables: [{id: hp, type: number, defaultValue: "70", min: 50, max: 0}, {id: bag, type: json, defaultValue: "[oops"}]
    """)
    entries, variables = translation.world["entries"], translation.world["variables"]
    assert {id: entry["text"] for id, entry in entries.items()} == {
        "e": "One",
        "e-2": "Two",
        "entry": "Three",
    }
    assert (entries["e"]["keywords"], entries["e"]["depth"]) == (["cat"], 2)
    assert variables["hp"] == {"start": 50, "min": 0, "max": 50, "player": "write"}
    assert (variables["bag"]["start"], variables["bag"]["extras"]) == (
        [],
        {"yumina": {"defaultValue": "[oops"}},
    )
    for words in (
        "`keywords`",
        "`depth`",
        "`enabled`",
        "used twice",
        "missing id",
        "swapped",
        "`defaultValue`",
    ):
        assert words in said(translation, "repaired")


def test_the_oldest_shapes_become_entries():
    world = translate("""
        version: 2.0.0
        settings: {systemPrompt: Narrate., greeting: Hello.}
        characters: [{name: Ada, description: Keeps bees., systemPrompt: Be wry.}]
        lorebookEntries:
          - {id: low, content: Low, position: before, priority: 1}
          - {id: late, content: Late, position: after, keywords: [x]}
          - {id: high, content: High, position: before, priority: 9}
    """).world
    texts = [entry["text"] for entry in world["entries"].values()]
    assert texts == ["Narrate.", "High", "Low", "Ada: Keeps bees.\n\nBe wry.", "Late"]
    assert (world["greetings"][0]["text"], world["character"]) == ("Hello.", "Ada")


@pytest.mark.parametrize(
    ("version", "order", "depth"), [("17.0.0", "bas", 4), ("18.0.0", "sba", None)]
)
def test_schema_17_moves_world_info_and_presets(version, order, depth):
    entries = translate(f"""
        version: {version}
        entries:
          - {{id: s, alwaysSend: true, content: x, presetId: style}}
          - {{id: a, alwaysSend: true, content: x, section: world-info, position: 2}}
          - {{id: b, alwaysSend: true, content: x, position: 1}}
    """).world["entries"]
    assert ("".join(entries), entries["a"].get("depth")) == (order, depth)


def test_media_are_embedded_linked_or_reported_together():
    tracks = [{"id": f"t{n}", "type": "bgm", "url": f"@asset:{n}"} for n in range(9)]
    images = [
        {"id": "in", "url": "data:image/png;base64,aGk"},
        {"id": "out", "url": "https://example.com/a.png"},
    ]
    translation = translate({"audioTracks": tracks, "sceneImages": images}, picture=b"png")
    world, media = translation.world, translation.media
    assert (media[world["cover"]](), media[world["images"]["in"]["source"]]()) == (b"png", b"hi")
    assert world["images"]["out"] == {"source": "https://example.com/a.png"}
    assert world["audio"]["tracks"]["t0"] == {
        "type": "bgm",
        "sound": "",
        "extras": {"yumina": {"url": "@asset:0"}},
    }
    (problem,) = translation.problems
    assert "the track 't2' and 6 more" in problem.message


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("worldbooks: [{id: b, station: {kind: worker}}]", "Extra AIs"),
        ("scenes: [{id: s}]", "Spatial scenes"),
        ("game: {id: chess}", "game"),
        ("reactions: [{id: r, when: {eventType: x}, code: ctx.say(1)}]", "own code"),
        (
            "reactions: [{id: r, when: {eventType: x}, then: [{path: '@ai.request', value: go}]}]",
            "@ai.request",
        ),
        ("variables: [{id: v, defaultValue: false, precise: true}]", "precise"),
        ("variables: [{id: v, defaultValue: 0, formula: 'nobody + 1'}]", "nobody"),
        ("settings: {storySummary: {enabled: true}}", "summarised"),
        ("settings: {multiplayer: {enabled: true}}", "Multiplayer"),
        ("loreUiBindings: [{slotId: s, entryId: e}]", "Lore slots"),
        ("components: [{type: choice-list}]", "no longer"),
        ("entries: [{id: e, role: greeting, content: '[image:/cdn/a.png]'}]", "Yumina's servers"),
        ("messageRenderer: {tsxCode: 'const { variables, tts } = useYumina();'}", "speech"),
        (
            "messageRenderer: {tsxCode: 'const y = useYumina(); y.ai.complete({});'}",
            "calls to a model",
        ),
        ("messageRenderer: {tsxCode: 'loadThree()'}", "3D"),
    ],
)
def test_what_will_not_run_is_reported(source, words):
    assert words in said(translate(source), "will-not-run")


def test_features_that_are_off_are_not_reported():
    source = """
        settings: {multiplayer: {enabled: false}}
        multiplayerSettings: {availability: disabled}
        systems: [timer]
        messageRenderer: {tsxCode: "const { room } = useYumina().variables; props.images"}
    """
    assert translate(source).problems == []


def test_older_interfaces_get_an_entry_file():
    files = translate("""
        messageRenderer: {tsxCode: BUBBLE}
        customComponents:
          - {tsxCode: <p>"Hi"</p>, language: html, order: 2}
          - {tsxCode: FIRST, order: 1}
          - {tsxCode: UNSEEN, visible: false}
    """).world["ui"]["files"]
    assert (files["Bubble.tsx"], files["App1.tsx"]) == ("BUBBLE", "FIRST")
    assert r'"<p>\"Hi\"</p>"' in files["App2.tsx"]
    assert "<Chat renderBubble={Bubble} /> <App1 /> <App2 />" in " ".join(
        files["index.tsx"].split()
    )
    assert (
        "Chat"
        not in translate("customUI: [{surface: app, tsxCode: X}]").world["ui"]["files"]["index.tsx"]
    )


@pytest.mark.parametrize(
    ("code", "access"), [("api.getEntry('e')", "read"), ("Object.entries(x)", None)]
)
def test_a_root_component_stays_as_it_is_and_reads_entries_only_if_it_asks(code, access):
    root = {
        "entryFile": "./main.tsx",
        "files": {"main.tsx": code, "../out.tsx": "x"},
        "compiled": "y",
    }
    world = translate({"rootComponent": root, "entries": [{"id": "e", "content": "x"}]}).world
    assert (world["ui"]["entry"], world["ui"]["files"]) == ("main.tsx", {"main.tsx": code})
    assert world["entries"]["e"].get("player") == access


def test_ten_thousand_entries_with_one_id_all_arrive():
    entries = [{"id": "e", "content": "x", "keywords": [f"k{n}"]} for n in range(10_000)]
    translation = translate(data("settings: {}") | {"entries": entries})
    assert (len(translation.world["entries"]), len(translation.problems)) == (10_000, 1)


def _places(value, at=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*at, key)
            yield from _places(item, (*at, key))


GONE = object()
ODD = st.sampled_from([
    *(GONE, None, True, False, 0, -1, 0.5, 1e-9, 1e300, 10**400, float("nan"), "", " ", "7", "*", "\ud800"),
    *("coins", "farm", "basket", "farm.a b", "and", 'a "b"\n\\', "{param.x}", "[", "{}", "delete", "contains", "@timer.start"),
    *([], [None], [[]], [1, "a"], [{}], {}, {"a": None}, {"a": {"b": [1]}}, {"type": []}),
])  # fmt: skip


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(list(_places(ORCHARD))), ODD), min_size=1, max_size=4))
def test_no_malformed_field_costs_the_world_an_entry_or_a_rule(mutations):
    world = copy.deepcopy(ORCHARD)
    # The deepest and latest first, so that each place is still there.
    for (*path, key), value in sorted(
        dict(mutations).items(), key=lambda m: (len(m[0]), str(m[0])), reverse=True
    ):
        holder = world
        for step in path:
            holder = holder[step]
        holder[key] = None if value is GONE else copy.deepcopy(value)
        if value is GONE and isinstance(holder, dict):
            del holder[key]
    native = translate(world).world
    json.dumps(native, allow_nan=False, ensure_ascii=False).encode()
    for group, native_group in (
        ("entries", "entries"),
        ("variables", "variables"),
        ("rules", "rules"),
        ("reactions", "rules"),
    ):
        for number, part in enumerate(ORCHARD[group]):
            lost = {(group,), (group, number), (group, number, "id")}
            touched = any(at in lost or (at[-1] == "id" and at[0] == group) for at, _ in mutations)
            if not touched and part.get("role") != "greeting":
                assert part["id"] in native[native_group]


def test_a_choice_forgives_case_and_spaces():
    found = translate("variables: [{id: hp, type: 'Number ', defaultValue: '5', aiAccess: READ}]")
    assert found.world["variables"]["hp"] == {"start": 5, "ai": "read", "player": "write"}
    assert "`type` is read as `number`" in said(found, "repaired")
