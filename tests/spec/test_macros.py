from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taleloom.runtime.cast import cast_of
from taleloom.runtime.steps import Persona
from taleloom.spec.dice import Dice
from taleloom.spec.evaluate import Scope
from taleloom.spec.macros import Expansion, expand, meaning
from taleloom.spec.state import State
from taleloom.spec.world import World

VARIABLES = {"hp": 5, "lit": False, "bag": [], "crew": {"ada": 2}, "trap": "a::b{{hp}}{{trim}}"}
CAST = {"user": "Ada", "char": "Mira", "persona": "", "entry::a": " A for {{user}}\n"}


def scope(**variables):
    return Scope(VARIABLES | variables, Dice("seed"), turn=3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{USER}} {{Turn}} {{{hp}}} {{ hp", "Ada 3 {5} {{ hp"),
        ("{{ open {{hp}} }} }} {{}}", "{{ open 5 }} }} {{}}"),
        ("a{{NewLine}}b{{noop}}{{// {{incvar::n}} }}{{getvar::n}}", "a\nb"),
        ("a \n{{noop}} {{trim}}\n {{noop}} b", "ab"),
        ("{{entry::a}}|{{entry::none}}|{{outlet::none}}|{{lastMessage}}", "A for Ada|||"),
        ("{{roll::{{hp}}d1}} {{random::{{user}}::{{user}}}}", "5 Ada"),
        ("{{setvar::k::a::{{hp}}}}{{getvar:: k }}", "a::5"),
        ("{{setvar::k::007}}{{getvar::k}}{{addvar::k::1.5}} {{getvar::k}}", "007 8.5"),
        ("{{addvar::k::a}}{{addvar::k::1}}{{getvar::k}}", "a1"),
        ("{{incvar::n}}{{incvar::n}}{{decvar::m}}", "12-1"),
        ("{{getvar::crew.ada}} {{incvar::hp}} {{hp}}", "2 6 5"),
        ("{{if hp}}a{{else}}b{{/if}}{{IF::lit}}c{{else}}d{{/if}}", "ad"),
        ("{{if !bag}}a{{/if}}{{if nothing}}b{{/if}}{{if persona}}c{{/if}}", "a"),
        ("{{setvar::k::off}}{{if k}}a{{/if}}{{if ! {{getvar::k}} }}b{{/if}}", "b"),
        ("{{if hp}}{{if lit}}a{{else}}b{{/if}}c{{else}}{{incvar::n}}{{/if}}{{getvar::n}}", "bc"),
        ("{{setvar::k::{{if hp}}a{{/if}}}}{{getvar::k}}", "a"),
        ("{{else}} {{/if}} {{if hp}}", "{{else}} {{/if}} {{if hp}}"),
    ],
)
def test_macros(text, expected):
    assert expand(text, scope(), CAST) == expected


@pytest.mark.parametrize(
    "text", ["{{trap}}", "{{random::{{trap}}}}", "{{setvar::k::{{trap}}}}{{getvar::k}}"]
)
def test_what_a_macro_brings_in_stays_text(text):
    assert expand(text, scope(), CAST) == VARIABLES["trap"]


def test_a_player_cannot_name_a_variable():
    text = "{{ {{user}} }} {{if {{user}}}}yes{{/if}}"
    assert expand(text, scope(), {"user": "lit"}) == "{{ lit }} yes"


def test_pick_is_fixed_for_a_story_and_a_place_and_random_is_not():
    def seen(macro, states):
        text = f"{{{{{macro}::{'::'.join('abcdefgh')}}}}}" * 6
        return {expand(text, state.scope("entry"), {}) for state in states}

    turns = [State("story", turn=turn) for turn in range(5)]
    (picked,) = seen("pick", turns)
    assert len(set(picked)) > 1
    assert len(seen("random", turns)) == len(seen("pick", map(State, "vwxyz"))) == 5


def test_the_clock_yields_to_a_variable():
    now = datetime(2031, 3, 4, 5, 6, 7, tzinfo=UTC)
    cast = cast_of(World.model_validate({"format": 1, "name": "W"}), Persona("Ada"), lambda: now)
    text = "{{time}}|{{date}}|{{weekday}}|{{isodate}}|{{isotime}}|{{persona_name}}"
    assert expand(text, scope(), cast) == "05:06|March 4, 2031|Tuesday|2031-03-04|05:06:07|Ada"
    assert expand("{{time}} {{Time}} {{user}}", scope(time="dusk", user=1), cast) == "dusk dusk Ada"


def test_entries_that_include_each_other_end():
    cast = {f"entry::{n}": f"x{{{{entry::{n + 1}}}}}" * 10 for n in range(12)}
    expansion = Expansion(scope(), cast | {"entry::loop": "a{{entry::loop}}"})
    assert expansion.of("{{entry::loop}}") == "a" and "itself" in expansion.cut_because
    assert len(expansion.of("{{entry::0}}")) < 2_000_000


def test_memory_is_bounded():
    doubled, many = scope(), scope()
    expand("{{setvar::k::ab}}" + "{{addvar::k::{{getvar::k}}}}" * 60, doubled, {})
    expand("".join(f"{{{{incvar::{n}}}}}" for n in range(1500)), many, {})
    assert 1000 < len(doubled.memory["k"]) <= 1_000_000 and len(many.memory) == 1000


@pytest.mark.parametrize("unit", ["{{", "{{a::", "{{if hp}}", "{{random::", "{{if ", " {{trim}}"])
@pytest.mark.parametrize("end", ["", "}}", "{{/if}}"])
def test_deep_and_unbalanced_text_is_read(unit, end):
    assert expand("{{hp}}." + unit * 5000 + end * 5000, scope(), CAST).startswith("5.")


def test_the_checker_is_told_which_macros_are_known():
    known = ["idle", "Model", "trim", "time", "entry::x", "setvar::a::b", "hidden_key::x"]
    assert [m for m in [*known, "else", "nope"] if meaning(m, scope(), {}) is None] == [
        "else",
        "nope",
    ]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["{{", "}}", "{", "}", "::", "x", " "])).map("".join))
def test_text_without_a_known_macro_is_unchanged(text):
    assert expand(text, scope(), CAST) == text
