"""Books, formulas, captures, panels, macros, patterns, and rules with several triggers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.world_files import brief, problems_in
from taleloom.spec.checks import check_world, patterns
from taleloom.spec.dice import Dice
from taleloom.spec.evaluate import Scope, evaluate
from taleloom.spec.expressions import FUNCTIONS, Expression
from taleloom.spec.problems import FormatError
from taleloom.spec.values import BadValueError
from taleloom.spec.world import World

VARIABLES = {
    "hp": {"start": 5, "min": 0, "max": 9},
    "half": {"formula": "hp / 2"},
    "note": "",
    "bag": ["rope"],
    "fixed": {"start": ["a"], "ai": "read"},
    "secret": {"start": 1, "player": "hidden"},
}
UI = {"files": {"index.tsx": ""}}


def problems(**parts):
    parts["variables"] = VARIABLES | parts.get("variables", {})
    return check_world(World(format=1, name="x", **parts))


def rules(*listed, **parts):
    """Each is `when`, `then`, and perhaps more keys."""
    made = [{"when": when, "then": then} | dict(*more) for when, then, *more in listed]
    return {"rules": {f"r{n}": rule for n, rule in enumerate(made)}, **parts}


def entry(text="x", **keys):
    return {"entries": {"e": {"text": text, **keys}, "other": "y"}}


def capture(**keys):
    return {"captures": {"c": {"tag": "t", **keys}}}


def panel(type, variable="", **keys):
    return {"panels": [{"type": type, "variable": variable, **keys}]}


@pytest.mark.parametrize(
    "parts",
    [
        rules((["turn 1", "action go"], []), actions={"go": "Go"}),
        rules(("action *", "note = event.name"), actions={"go": "Go"}),
        rules(("anything changes", "note = event.variable + event.old")),
        rules(("every 5 seconds", []), ("player says anything", {"tell": "{{event.text}}"})),
        rules(("turn 1", {"emit": "door_a", "with": {"n": "hp"}}), ("event door*", "hp = event.n")),
        rules((["story starts", "timer t"], {"start_timer": "t", "turns": 1, "repeat": True})),
        rules((["turn 1", 'player says "a"'], [], {"after_reply": True, "times": 2})),
        rules(("action go", "hp = choice.n"), actions={"go": "Go"}, ui=UI),
        rules(("action buy", "hp = choice.n"), ("half changes", "note = choice.name")),
        rules(("action buy", "hp = 1"), ("anything changes", {"tell": "{{choice.name}}"})),
        rules((["action go", "turn 1"], [], {"if": "not choice"}), actions={"go": {"choose": "['a']"}}),
        rules(("turn 1", {"delete": "fixed[0]"}), ("fixed changes", [])),
        rules(("turn 1", ['bag = last(bag - ["a"] + {name: "b"}, 3)', "hp = number(note)"])),
        rules(("turn 1", "note = draw(bag, [2], bag)", {"if": "has(bag, 'a') == exists(bag[3])"})),
        rules(("len(fixed) * random() > 2", []), ("greeting == 1", []), greetings=["a", "b"]),
        rules(("turn 1", [{"enable": "b"}, {"disable": "hp"}], {"book": "b"}), books={"b": {}}),
        rules(("event seen", "note = event.text"), **capture(emit="seen", set="HP", push="bag")),
        entry("{{if hp}}{{time}}{{else}}{{entry::other}}{{/if}}{{trim}}{{roll::{{hp}}d6}}"),
        entry("{{if !met}}{{pick::a::{{user}}}}{{/if}}{{setvar::met::1}}{{// {{what}} }}"),
        entry("{{outlet::o}}", outlet="o", keywords=r"/(?:\w+, )+and/i", scan_also=["persona", "other"]),
        entry(keywords="a", woken_by="entries", level=2) | {"settings": {"recursion": 1}},
        panel("bar", "hp", max="half"),
        panel("web"),
    ],
)  # fmt: skip
def test_what_is_right_passes(parts):
    assert problems(**parts) == []


@pytest.mark.parametrize(
    ("parts", "expected", "says"),
    [
        (rules((["turn 1", "hp drops below 0"], [])), "warning never-fires", "This trigger"),
        (rules(("event door*", [])), "warning never-fires", "emit: door"),
        (rules(("turn 1", [], {"times": 0})), "warning never-fires", "times"),
        (rules(("greeting == 1", [])), "warning never-fires", "from 0"),
        (rules(("action go", "hp = choice.n"), actions={"go": "Go"}), "error no-choice", "choose"),
        (rules(("player says anything", "note = event.txt")), "warning no-event", "'text'"),
        (rules(("hp changes", {"instruct": "{{event.new}}"})), "warning no-event", "variable"),
        (entry(**{"if": "event.text"}), "error no-event", "rule"),
        (rules(("turn 1", {"pause_timer": "t"})), "error unknown-timer", "start_timer"),
        (rules(("turn 1", {"delete": "bga[0]"})), "error unknown-variable", "'bag'"),
        (rules(("turn 1", {"emit": "e", "with": {"n": "hpp"}}), ("event e", [])), "error unknown-variable", "'hp'"),
        (rules(("turn 1", "bag = last(hp, 1)")), "error type-error", "last("),
        (rules(("turn 1", "half += 1")), "error read-only", "formula"),
        (rules(("turn 1", [], {"book": "b"})), "error unknown-book", "`books`"),
        (entry(book="tied") | {"books": {"tide": {}}}, "error unknown-book", "'tide'"),
        ({"variables": {"a": {"book": "b"}}}, "error unknown-book", "`books`"),
        (entry(keywords="a", scan_also="othr"), "error unknown-entry", "'other'"),
        (entry("{{entry::othr}}"), "warning unknown-entry", "'other'"),
        (entry("{{outlet::o}}"), "warning unknown-outlet", "outlet: o"),
        (entry(outlet="o"), "warning unknown-outlet", "{{outlet::o}}"),
        (entry(place="outlet"), "warning unknown-outlet", "outlet: NAME"),
        (entry("{{if hpp}}a{{/if}}"), "warning unknown-macro", "'hp'"),
        (entry("{{if hp}}a"), "warning unknown-macro", "{{/if}}"),
        (entry(also_any="a"), "warning unused-setting", "keywords"),
        (entry(keywords="a", woken_by="entries"), "warning unused-setting", "recursion"),
        (entry(keywords="a", level=2), "warning unused-setting", "recursion"),
        (entry(keywords="/(a/"), "warning bad-pattern", "plain text"),
        (rules(('player says "/[a/i"', [])), "warning bad-pattern", "plain text"),
        (capture(set="hpp"), "error unknown-variable", "'hp'"),
        (capture(push="note"), "error type-error", "`set`"),
        (capture(set="fixed"), "warning read-only", "event.text"),
        (capture(emit="e"), "warning unheard", "when: event e"),
        (panel("bar", "hpp"), "error unknown-variable", "'hp'"),
        (panel("bar", "hp", max="bag"), "error type-error", "a number"),
        (panel("grid", "hp"), "error type-error", "a list"),
        (panel("text", "secret"), "warning empty-panel", "hidden"),
        (panel("bar"), "warning empty-panel", "`variable`"),
        ({"books": {"b": {"if": "hp > 9"}}}, "warning never-true", "never opens"),
        ({"variables": {"a": {"if": "hpp"}}}, "error unknown-variable", "'hp'"),
        ({"images": {"i": {"source": "a.png", "if": "hp == ''"}}}, "error type-error", "text"),
        ({"audio": {"playlist": {"if": "hp < 0"}}}, "warning never-true", "never plays"),
        ({"variables": {"a": {"formula": "bag"}}}, "error type-error", "holds a number"),
        ({"variables": {"a": {"formula": "b"}, "b": {"formula": "a"}}}, "error formula-circle", "a reads b"),
        ({"variables": {"a": {"formula": "a + 1"}}}, "error formula-circle", "a reads a"),
        ({"ui": UI | {"entry": "indx.tsx"}}, "warning no-interface", "'index.tsx'"),
    ],
)  # fmt: skip
def test_what_is_wrong_is_named_with_a_hint(parts, expected, says):
    (problem,) = problems(**parts)
    assert f"{problem.severity} {problem.code}" == expected
    assert problem.hint
    assert says in str(problem)


@pytest.mark.parametrize(
    "broken",
    [
        "panels: [{type: barr, variable: hp}]",
        "panels: [3]",
        "captures: {c: {set: hp}}",
        "rewrites: {r: {find: /(/}}",
        "images: {i: {guide: x}}",
        "books: {b: {if: 1 +}}",
    ],
)
def test_a_broken_part_does_not_hide_the_next_problem(tmp_path, broken):
    body = broken + "\nvariables: {hp: 1}\nentries: {e: {text: x, if: nope}}"
    assert [problem.line for problem in problems_in(tmp_path, body)] == [3, 5]


def test_each_trigger_of_a_list_has_its_own_line(tmp_path):
    body = """
        rules:
          a:
            when:
              - turn 1
              - hp ?? 3
              - mana changes
            then: []
          b: {when: [turn 1, player says "pray", "kneel"], then: []}
        """
    found = problems_in(tmp_path, body)
    assert brief(found) == [(7, "bad-trigger"), (8, "unknown-variable"), (10, "bad-trigger")]
    assert "`or`" in found[-1].hint


@pytest.mark.parametrize(
    "pattern",
    [r"/(a|aa)+$/", r"/(x+x+)+y/", r"/^id: (\w|\d)+!/", "/(?:龙|龙龙)+$/", r"/(.|\s)*END$/"],
)
def test_a_pattern_that_never_ends_is_named(pattern):
    for parts in (
        entry(keywords=["a", pattern]),
        {"captures": {"c": {"pattern": pattern}}},
        {"rewrites": {"r": {"find": pattern}}},
    ):
        (problem,) = problems(**parts)
        assert problem.code == "slow-pattern"
        assert pattern in problem.message


def test_a_trial_is_not_held_against_a_pattern():
    world = World(format=1, name="x", rewrites={"r": {"find": "/(a|aa)+$/"}})
    assert check_world(world)
    assert not world.rewrites["r"].find.slow


def test_it_says_when_patterns_were_left_untried(monkeypatch):
    monkeypatch.setattr(patterns, "BUDGET", 0.02)
    found = problems(**entry(keywords=["/plain/", *(f"/(a|aa)+{n}$/" for n in range(500))]))
    assert [problem.code for problem in found][-2:] == ["slow-pattern", "untried-patterns"]
    assert "of the 501 patterns" in found[-1].message


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.text(r"ab()[]{}\|*+?^$.,12u:<>/-", max_size=14))
def test_any_keyword_is_checked_without_a_crash(body):
    codes = {problem.code for problem in problems(**entry(keywords=f"/{body}/"))}
    assert codes <= {"bad-pattern", "slow-pattern"}


VALUES = st.sampled_from(["hp", "bag", "note", "2", "'1d2'", "[1, 2]", "{a: 1}", "true"])


@settings(derandomize=True, deadline=None, max_examples=600, database=None)
@given(st.sampled_from([*FUNCTIONS, "+", "-"]), st.lists(VALUES, max_size=3))
def test_an_expression_that_works_is_not_called_wrong(name, values):
    source = f"{name}({', '.join(values)})" if name in FUNCTIONS else f" {name} ".join(values)
    state = {"hp": 5, "bag": [1], "note": "1d2"}
    try:
        result = evaluate(Expression(source).tree, Scope(state, Dice("")))
    except (FormatError, BadValueError):
        return
    if result is not None:
        formula = {"start": result, "formula": source}
        assert [str(problem) for problem in problems(variables={"a": formula})] == []
