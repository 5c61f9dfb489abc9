"""Random texts in each small language, and what must hold of every one.

The tests run a seeded slice of each, and `benchmarks/hostile_text.py` runs many more.
"""

from contextlib import suppress
from itertools import pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.replies import stream, world_with
from taleloom.directives import parse_reply
from taleloom.rules import Outcome, Rulebook, begin, finish_turn
from taleloom.spec.checks import check_world
from taleloom.spec.dice import Dice
from taleloom.spec.evaluate import Scope, evaluate
from taleloom.spec.explaining import written
from taleloom.spec.expressions import FUNCTIONS, Assignment, Expression
from taleloom.spec.macros import MOST_BROUGHT, expand
from taleloom.spec.patterns import Pattern, SlowPatternError
from taleloom.spec.problems import FormatError
from taleloom.spec.state import State
from taleloom.spec.triggers import Trigger
from taleloom.spec.values import BadValueError, check_size
from taleloom.spec.world import World

# Each property by its name: what it draws, and the function that asserts it.
PROPERTIES = {}


def holds_for(texts):
    return lambda check: PROPERTIES.setdefault(check.__name__, (texts, check))


def fuzz(name, cases):
    """Tries a property on so many cases, the same each time, and says how many were run."""
    (texts, check), tried = PROPERTIES[name], []

    @settings(
        derandomize=True,
        max_examples=cases,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(texts)
    def run(drawn):
        tried.append(None)
        check(drawn)

    run()
    return len(tried)


def soup(*pieces, most=30):
    """Mostly these pieces, with any character now and then."""
    likely = st.sampled_from(pieces)
    return st.lists(
        st.one_of(likely, likely.map(str), likely.map(str.upper), st.characters(codec="utf-8")),
        max_size=most,
    ).map("".join)


# Directives

MARKS = [*"[]【】{}()\"'“”:：,;*_`-+.<>=|\\ \n1a灯", "\n\n", "```", "---", "Directives:", "](a.b)"]
_WORDS = ["[health", "[mood: ", "[bag: ", "[crew.a", "[audio: ", "[mana: ", "[var: ", "coins", "- "]
_VERBS = [" set ", "push ", "toggle", " play", "volume ", "[coins: +1]", "<think>", "</think>"]
_FORMS = [
    *("<directive>", "</directive>", "[state-changes]", "[/state-changes]", "<yumina-state "),
    *("</yumina-state>", "<UpdateVariable>", "</UpdateVariable>", "<JSONPatch>", "</JSONPatch>"),
    *('[{"op": "delta", "path": "/coins", "value": 1}', '```json\n{"coins": "+1"', "\n[state: {"),
    *("\n[no changes]", "\n<sum>", "\n\nmood", "[image: a]", "<n>", "</n>", "\\u00e9", "\\n"),
    '", "stateChanges": {"coins": 1',
]
_parts = st.sampled_from(MARKS + _WORDS + _VERBS) | st.sampled_from(_FORMS) | st.characters()
replies = st.tuples(
    st.sampled_from(["", "", '{"narrative": "', '```json\n{"']), st.lists(_parts, max_size=30)
).map(lambda drawn: drawn[0] + "".join(drawn[1]))
CAPTURING = world_with(captures={"note": {"tag": "n", "hide": True, "push": "bag"}})


@st.composite
def chunked(draw, texts):
    text = draw(texts)
    cuts = sorted(draw(st.lists(st.integers(0, len(text)), max_size=12)))
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


@holds_for(chunked(replies))
def reply_reads_the_same_in_any_chunks(chunks):
    raw = "".join(chunks)
    assert stream(chunks, CAPTURING)[1] == stream(raw, CAPTURING)[1] == parse_reply(raw, CAPTURING)


_targets = [
    "health",
    "mood",
    "bag",
    "bag.0",
    "bag[9]",
    "crew",
    "crew.ada.trust",
    "crew..",
    "has_key",
    "place",
    "audio",
    "image",
    "mana",
]
_verbs = [
    "",
    "set",
    "add",
    "subtract",
    "multiply",
    "toggle",
    "append",
    "merge",
    "push",
    "delete",
    "-",
    "＋",
    "*=",
    "ſet",
    "togglé",
    "multıply",
    "SET to",
]
_values = soup(
    *'[]{}",:-. 01²٣',
    "1e308",
    "1e999",
    "9" * 400,
    "NaN",
    "null",
    "true",
    '"a"',
    '"\\ud83d"',
    '"\\u0000"',
    "{a: 1}",
    "rain",
    " play",
    " fade ",
    " volume ",
    "%",
    most=6,
)
_directives = st.builds(
    "[{}: {} {}]".format, st.sampled_from(_targets), st.sampled_from(_verbs), _values
)
_RULEBOOK = Rulebook(CAPTURING)


@holds_for(chunked(st.lists(_directives, min_size=1, max_size=3).map(" ".join)))
def directives_leave_a_state_that_can_be_stored(chunks):
    reply = stream(chunks, CAPTURING)[1]
    assert reply == parse_reply("".join(chunks), CAPTURING)
    outcome = Outcome(_RULEBOOK, State("seed"), {})
    begin(outcome, {}, ())
    finish_turn(outcome, "", reply.text, reply.effects)
    check_size(dict(outcome.state.variables))
    assert all(refusal.reason for refusal in outcome.refused)
    assert type(outcome.state.variables["health"]) in (int, float)


# Expressions, assignments and triggers

VARIABLES = {
    "hp": 7,
    "name": "Ada",
    "lit": True,
    "bag": ["rope", 1],
    "prices": {"rope": 3},
    "体力": 9,
}
_atoms = st.sampled_from(
    [*VARIABLES, "0", "-1", "2.5", "9" * 300, '"a"', '"2d6"', '"/a+/"', "[]", "{}", "x.y", "turn"]
)
_signs = st.sampled_from(["+", "-", "*", "/", "%", "<", ">=", "==", "and", "or", "in", "not in"])


def _call(name, arguments):
    fewest, most = FUNCTIONS[name]
    return f"{name}({', '.join((arguments * 3)[: min(max(len(arguments), fewest), 3 if most is None else most)])})"


expressions = st.recursive(
    _atoms,
    lambda inner: (
        st.builds("({} {} {})".format, inner, _signs, inner)
        | st.builds(
            _call, st.sampled_from(list(FUNCTIONS)), st.lists(inner, min_size=1, max_size=3)
        )
        | st.builds(
            str.format,
            st.sampled_from(["[{}]", "{{a: {}}}", "(not {})", "(-{})", "bag[{}]"]),
            inner,
        )
    ),
    max_leaves=8,
)


def scope():
    return Scope(VARIABLES, Dice("seed"), turn=4)


def checked(**keys):
    """The checker must have something to say, or nothing, and never fail."""
    world = World.model_validate(
        {
            "format": 1,
            "name": "Test",
            "variables": {**VARIABLES, "prices": {"start": VARIABLES["prices"]}},
            **keys,
        }
    )
    assert all(problem.message for problem in check_world(world, {}))


@holds_for(expressions)
def expression_gives_a_storable_value_or_a_reason(source):
    tree = Expression(source).tree
    assert Expression(written(tree)).tree == tree
    checked(rules={"r": {"when": "every turn", "if": source, "then": f"hp = {source}"}})
    try:
        value = evaluate(tree, scope())
    except BadValueError as error:
        assert str(error)
    else:
        check_size(value)


_LINE = [
    *"a1 .,\"'[](){}:=<+-\\\n“”‘’„≥≠（）＝３\u00a0\u200b",
    "hp",
    " and ",
    "not ",
    "var(",
    "min(",
    "true",
]
_TRIGGER = [
    "player says ",
    "story shows ",
    " changes",
    " drops below ",
    "every ",
    " turns",
    "action ",
]


@holds_for(soup(*_LINE, *_TRIGGER, most=8))
def line_is_kept_as_written_or_refused_with_a_reason(source):
    for language in (Expression, Assignment, Trigger):
        try:
            assert str(language(source)) == source
        except FormatError as error:
            assert error.message and error.code


# Macros and patterns

_MACROS = [
    "if ",
    "if !",
    "else",
    "/if",
    "//",
    "trim",
    "user",
    "hp",
    "bag.0",
    "prices[",
    "entry::a",
    "2d6",
]
_MACROS += [
    f"{name}::"
    for name in (
        "random",
        "pick",
        "cycle",
        "roll",
        "setvar",
        "addvar",
        "getvar",
        "incvar",
        "outlet",
        "hidden_key",
    )
]
_words = soup(*_MACROS, "::", "k", " ", "1e999", "{", "}", most=3)
templates = st.recursive(
    _words | st.sampled_from(["{{", "}}", "{{else}}", "{{/if}}", "{{if lit}}"]),
    lambda inner: (
        st.builds("{{{{{}{}}}}}".format, _words, inner) | st.lists(inner, max_size=4).map("".join)
    ),
    max_leaves=10,
)


@holds_for(templates)
def template_expands_the_same_way_twice_within_its_limit(text):
    cast = {"user": "{{hp}}", "entry::a": text}
    expanded = expand(text, scope(), cast)
    assert expanded == expand(text, scope(), cast)
    assert len(expanded) <= len(text) + MOST_BROUGHT
    checked(entries={"a": text})


_PATTERN = [
    *"ab()[]{}|*+?^$.\\/-,1 ",
    "(?:",
    "(?<n>",
    "(?<=",
    "(?!",
    "(?x)",
    "(?R)",
    "(?i",
    r"\k<n>",
    r"\1",
    r"\u{",
    r"\p{L}",
    "{99}",
    "{e}",
    "/gi",
]


@holds_for(soup(*_PATTERN, most=12))
def pattern_runs_or_is_refused_with_a_reason(source):
    try:
        pattern = Pattern(source)
    except FormatError as error:
        assert error.code == "bad-pattern"
        return
    checked(captures={"c": {"pattern": source, "set": "name"}})
    with suppress(SlowPatternError):
        assert all(match.string == "ab 1 aab" for match in pattern.matches("ab 1 aab"))
