"""Cards and lorebooks, as native data."""

import json
from copy import deepcopy

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from support.cards import card, lore, rich_card, said, translated, world_of
from support.play import playtest
from taleloom.spec.checks import check_world
from taleloom.spec.formats import tavern
from taleloom.spec.formats.translation import Foreign
from taleloom.spec.world import World


@pytest.mark.parametrize(
    "data",
    [
        {"entries": {"4": {"uid": 4, "key": ["wax"], "content": "Soft.", "disable": False}}},
        {"spec": "lorebook_v3", "data": {"entries": [lore("Soft.", "wax")]}},
        {"name": "Bare", "entries": [lore("Soft.", "wax")]},
        {"type": "risu", "data": [{"key": " wax,", "content": "Soft.", "insertorder": 100}]},
        {"kind": "memory", "entries": [{"keywords": ["wax"], "entry": "Soft.", "enabled": True}]},
        {"lorebookVersion": 5, "entries": [{"keys": ["wax"], "text": "Soft."}]},
    ],
)
def test_every_lorebook_is_a_world_with_a_narrator(data):
    world = world_of(data)
    assert tavern.kind(data) == "lorebook"
    assert list(world.entries) == ["system_prompt", "wax"]
    wax = world.entries["wax"]
    assert (wax.keywords, wax.text, wax.enabled) == (("wax",), "Soft.", True)
    assert world.character == "Narrator"


@pytest.mark.parametrize(
    "data",
    [
        {"name": "Odile", "description": "Bees.", "first_mes": "Hm."},
        {"char_name": "Odile", "char_persona": "Bees.", "char_greeting": "Hm."},
        card(description="Bees.", first_mes=None) | {"name": "Stale", "first_mes": "Hm."},
    ],
)
def test_every_card_has_its_character_and_greeting(data):
    world = world_of(data)
    assert (tavern.kind(data), world.character, world.greetings[0].text) == ("card", "Odile", "Hm.")
    assert world.entries["description"].text == "Bees."
    assert not world.settings.directives


@pytest.mark.parametrize(
    "data",
    [
        {"name": "Mill"},
        {"name": "Mill", "entries": {"wheel": "It turns."}},
        {"name": "Mill", "entries": {"wheel": {"text": "It turns.", "keywords": ["wheel"]}}},
        {"name": "Mill", "description": "Flour.", "greetings": ["Hello."]},
        {"name": "Mill", "description": "Flour.", "entries": [{"id": "a", "content": "b"}]},
        {"name": "Mill", "description": "Flour.", "entries": []},
        [{"id": 1}],
        "text",
    ],
)
def test_other_worlds_are_not_claimed(data):
    assert not tavern.recognises(data)


def test_a_sound_card_has_no_problems_and_no_defaults():
    translation = translated(rich_card())
    assert translation.problems == check_world(World.model_validate(translation.world)) == []
    queen = translation.world["entries"]["the_queen"]
    del queen["extras"]
    assert queen == {
        "name": "The queen",
        "keywords": ["queen", "/qu?een/i"],
        "also_any": ["old"],
        "unless_any": ["wasp"],
        "if": "turn >= 2",
        "chance": "80%",
        "sticky": 3,
        "depth": 2,
        "role": "user",
        "text": "The queen is {{user}}'s.\nShe is old.",
    }


@pytest.mark.parametrize(
    ("fields", "native"),
    [
        ({"secondary_keys": ["b"]}, {"also_any": ()}),
        ({"secondary_keys": ["b"], "selective": True}, {"also_any": ("b",)}),
        ({"secondary_keys": "b", "selective": 1, "selectiveLogic": 1}, {"unless_all": ("b",)}),
        ({"secondary_keys": ["b"], "key_logic": "NOT_ANY"}, {"unless_any": ("b",)}),
        ({"keys": ["", " a "], "enabled": None}, {"keywords": ("a",), "enabled": True}),
        ({"keys": "a, /b{1,2}/, c"}, {"keywords": ("a", "/b{1,2}/", "c")}),
        ({"keys": ["пчела", "queen bee"]}, {"whole_words": False}),
        ({"keys": ["蜜蜂", "bee"]}, {"keywords": ("蜜蜂", "bee"), "whole_words": True}),
        ({"keys": []}, {"enabled": False}),
        ({"constant": True}, {"keywords": (), "placed": "top"}),
        ({"activation_chance": 1, "whole_words_only": False}, {"chance": 0.01, "whole_words": 0}),
        ({"extensions": {"probability": 0, "useProbability": False}}, {"chance": 1}),
        ({"extensions": {"excludeRecursion": True}}, {"woken_by": "messages"}),
        ({"extensions": {"delay_until_recursion": 2}}, {"woken_by": "entries", "level": 2}),
        ({"extensions": {"scan_depth": 0}}, {"scan_depth": 0}),
        ({"extensions": {"triggers": ["swipe"]}}, {"moves": ("regenerate",)}),
        ({"extensions": {"triggers": ["quiet"]}}, {"enabled": False}),
        ({"extensions": {"position": 7}}, {"enabled": False}),
        ({"position": 4, "extensions": {"depth": 0, "role": None}}, {"depth": 0}),
        ({"characterFilter": {"isExclude": True, "names": ["Odile"]}}, {"enabled": False}),
        ({"characterFilter": {"names": ["orchard"]}}, {"enabled": True}),
        ({"content": "@@what\n@@@depth 1\n@@role user\nA"}, {"depth": 1, "role": "user"}),
        ({"content": "@@depth 1\n@@@depth 2\nA\n@@b"}, {"depth": 1, "text": "A\n@@b"}),
        ({"content": "@@dont_activate\n@@activate\nA"}, {"enabled": True, "keywords": ()}),
        ({"content": "@@dont_activate\nA"}, {"enabled": False}),
    ],
)
def test_an_entry_means_what_its_fields_say(fields, native):
    entry = world_of(card(lore("A", "a", comment="It") | fields)).entries["it"]
    assert {key: getattr(entry, key) for key in native} == native


def test_entries_are_in_the_order_of_the_prompt_and_namesakes_all_stay():
    entries = [
        lore("late", "k", id=1, insertion_order=9),
        lore("early", "k", id=1, insertion_order=2),
        lore("before", "k", id=1, position="after_char", x={"position": 0}),
        lore("@@position after_desc\nbetween", "k"),
    ]
    lexicon = [entries[0], lore("last", "k")]
    world = world_of(card(*entries, book={"lexicon": lexicon}, description="D", personality="P"))
    texts = [entry.text for entry in world.entries.values()]
    assert texts[1:] == ["before", "D", "between", "P", "early", "late", "last"]


@pytest.mark.parametrize(("priorities", "winner"), [((10, 10), "b"), ((20, 10), "a")])
def test_priority_outranks_order_only_where_it_varies(priorities, winner):
    a = lore("A", "a", insertion_order=1, priority=priorities[0])
    entries = world_of(card(a, lore("B", "b", insertion_order=2, priority=priorities[1]))).entries
    assert max("ab", key=lambda id: entries[id].priority) == winner


@pytest.mark.parametrize(
    ("written", "native"),
    [
        ("<bot> and <USER>, {{Char}}", "{{char}} and {{user}}, {{Char}}"),
        (r"{{random: a, b\, c}}", "{{random::a::b, c}}"),
        ("{{Random:{{user}},{{roll:6}}}}", "{{random::{{user}}::{{roll::d6}}}}"),
        ("{{pick::a, b::c}} {{roll 2d4}}", "{{pick::a, b::c}} {{roll::2d4}}"),
        ("{{comment: x}}{{hidden_key:y}}", "{{// x}}{{hidden_key::y}}"),
        ("{{Description}}{{personality}}", "{{entry::description}}"),
        ("{{getglobalvar::a}} {{.b++}}", "{{getvar::global_a}} {{incvar::b}}"),
        ("{{if !.a}}x{{else}}y{{/if}}", "{{if !{{getvar::a}}}}x{{else}}y{{/if}}"),
        ('{"a": {"b": 1}} {{ open', '{"a": {"b": 1}} {{ open'),
    ],
)
def test_macros_take_the_native_spelling(written, native):
    assert world_of(card(scenario=written)).entries["scenario"].text == native


@pytest.mark.parametrize(
    ("html", "markdown", "lost"),
    [
        ("<p>A<br>\nB</p>\n    <p><i> so </i>&amp; on</p>", "A\nB\n\n*so* & on", ""),
        ('<img alt="Hive" src="https://example.com/a">', "![Hive](https://example.com/a)", ""),
        ('<div style="color:red">A</div><style>p{}</style>', "A", "<style>, styles"),
        ("<!-- secret -->A<script>go()</script>", "A", "<script>, comments"),
        ("<sigh> 1 < 2 `<b>`\n```\n <i>a</i>\n```", "<sigh> 1 < 2 `<b>`\n```\n <i>a</i>\n```", ""),
        ("<b>A</b>\n```\nb\n```\n<i>C</i>", "**A**\n```\nb\n```\n*C*", ""),
    ],
)
def test_html_in_a_greeting_becomes_markdown(html, markdown, lost):
    translation = translated(card(first_mes=html))
    assert World.model_validate(translation.world).greetings[0].text == markdown
    assert said(translation, "will-not-run").partition("without ")[2].rstrip(".") == lost


def test_assets_become_the_cover_faces_backgrounds_and_pictures():
    assets = [
        {"type": "icon", "uri": "ccdefault:", "name": "main", "ext": "png"},
        {"type": "emotion", "uri": "__asset:1", "name": "joy", "ext": "webp"},
        {"type": "emotion", "uri": "data:image/gif;base64,c2Fk", "name": "sad"},
        {"type": "background", "uri": "embeded://assets/Field.jpg", "name": "main"},
        {"type": "x-risu-asset", "uri": "embeded://assets/m.png", "name": "map"},
        {"type": "emotion", "uri": "embeded://gone.png", "name": "gone"},
    ]
    files = {name: name.encode for name in ("__asset:1", "assets/Field.jpg", "assets/m.png")}
    data = card(assets=assets, first_mes="{{img::map}}")
    translation = translated(data, picture=b"icon", assets=files)
    world = World.model_validate(translation.world)
    media = {name: read() for name, read in translation.media.items()}
    odile = world.speakers["odile"]
    assert media[world.cover] == media[odile.portrait] == b"icon"
    assert {k: media[v] for k, v in odile.faces.items()} == {"joy": b"__asset:1", "sad": b"sad"}
    assert media[world.backgrounds["main"].source] == b"assets/Field.jpg"
    assert world.greetings[0].text == "![map](images/map.png)"
    assert world.assets == ("images/map.png",)
    assert "gone.png" in said(translation, "will-not-run")


def test_regex_scripts_become_rewrites():
    script = {"findRegex": "a", "replaceString": "[{{match}}]", "placement": [1, 5], "maxDepth": 0}
    data = rich_card()
    data["data"]["extensions"]["regex_scripts"] += [script, script | {"findRegex": "/(/"}]
    translation = translated(data)
    mood, other = World.model_validate(translation.world).rewrites.values()
    assert (mood.where, mood.html, mood.of) == ("screen", True, ("narrator",))
    assert (other.replace, other.of, other.max_depth) == ("[$&]", ("player", "entries"), 0)
    assert "cannot be read" in said(translation, "will-not-run")


def test_what_will_not_run_is_named():
    data = card(
        lore("_.set('a', 1, 2) {{#if a}}", "a", x={"vectorized": True, "automation_id": "bell"}),
        lore("@@sparkle\nB", "b"),
        extensions={"risuai": {"triggerscript": [{}]}},
    )
    report = said(translated(data, assets={"module.risum": bytes}), "will-not-run")
    for named in ("_.set", "#if", "likeness", "bell", "sparkle", "trigger scripts", "module.risum"):
        assert named in report
    assert "'Hives'" in said(translated(card(extensions={"world": "Hives"})), "will-not-run")


def test_wrong_types_are_repaired_and_reported():
    data = card(name="", alternate_greetings="Evening.", character_book=None, scenario={"a": 1})
    translation = translated(data)
    world = World.model_validate(translation.world)
    assert (world.name, world.greetings[1].text) == ("orchard", "Evening.")
    assert {p.at[-1] for p in translation.problems} == {"name", "alternate_greetings", "scenario"}
    assert world.extras["tavern"]["data"]["scenario"] == {"a": 1}


def _places(value, at=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*at, key)
            yield from _places(item, (*at, key))


_LINE = {"name": "A", "mes": "b", "swipes": ["b", "c"], "swipe_id": 0, "extra": {"type": "x"}}
_FILES = [
    rich_card(),
    tavern.to_card(world_of(rich_card()))[0],
    tavern.to_card(World.model_validate({"format": 1, "name": "Mill", "variables": {"a": 1}}))[0],
    {"entries": {"0": {"uid": 0, "key": ["a"], "content": "A", "position": 4, "depth": 1}}},
    [{"chat_metadata": {"variables": {"a": "1"}, "note_prompt": "N"}}, _LINE, dict(_LINE)],
]
_ODD = st.sampled_from(["", "@@depth x\n", "{{", "/(/", "<a href='", "data:;base64,a", -1, 1e300])
_JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | _ODD,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.data())
def test_no_malformed_field_costs_the_file(data):
    file = holder = deepcopy(data.draw(st.sampled_from(_FILES)))
    *path, key = data.draw(st.sampled_from(list(_places(file))))
    for step in path:
        holder = holder[step]
    holder[key] = data.draw(_JUNK)
    if tavern.recognises(file):
        world = World.model_validate(tavern.translate(Foreign(file, "orchard")).world)
        again = world_of(json.loads(json.dumps(tavern.to_card(world)[0])))
        assert [e.text for e in again.entries.values()] == [e.text for e in world.entries.values()]
        if "Two lines." in json.dumps(file):
            assert world.entries["post_history"].text == "Two lines."


async def test_a_card_plays_as_its_author_meant():
    data = card(
        lore("Smoke calms a swarm.", "bees", position="before_char"),
        lore("A swarm is harmless.", "swarm"),
        lore("@@activate_only_every 2\nIt rains.", constant=True, x={"position": 4, "depth": 0}),
        lore("@@is_greeting 2\nIt is dark.", constant=True),
        alternate_greetings=["", "Evening."],
        scenario="{{if description}}An orchard.{{/if}}{{if personality}}Absent.{{/if}}",
        creator_notes="For people.",
    )
    script = """
        steps:
          - {greeting: 1}
          - say: Hello
            reply: "[mood: +1]"
            expect:
              text: "[mood: +1]"
              prompt_has: [Odile keeps bees., An orchard., It is dark.]
              prompt_lacks: [swarm, It rains., Absent., For people.]
          - say: Your bees?
            reply: Mine.
            expect: {prompt_order: [Smoke calms, keeps bees, is harmless, "Your bees?", It rains.]}
    """
    world = {k: v for k, v in translated(data).world.items() if k not in ("format", "name")}
    await playtest(yaml.safe_dump(world, sort_keys=False), script)


def test_a_risu_folder_is_never_sent():
    key = "folder:0c1d2e3f-aaaa-4bbb-8ccc-0123456789ab"
    entries = [lore("Places", key) | {"constant": True}, lore("A red one.", "folder: red")]
    world = world_of({"name": "Book", "entries": entries})
    assert [entry.enabled for entry in world.entries.values()][1:] == [False, True]
