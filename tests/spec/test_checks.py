import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.world_files import MILL, brief, problems_at, problems_in, save
from taleloom.spec.checks import check_world
from taleloom.spec.dice import Dice
from taleloom.spec.evaluate import Scope, holds
from taleloom.spec.world import World


def with_rule(folder, **keys):
    rule = {"when": "every turn", "then": []} | {k.rstrip("_"): v for k, v in keys.items()}
    return problems_at(save(folder, f"{MILL}  extra: {json.dumps(rule)}\n"))


def assert_one(problems, severity, code, says):
    assert [(problem.severity, problem.code) for problem in problems] == [(severity, code)]
    assert says in str(problems[0])


@pytest.mark.parametrize(
    "then",
    [
        'mood += " and " + flour',
        "mood = 3",
        'flour = "3"',
        'sack += ["a", "b"]',
        'sack -= "knife"',
        "sack = sack + 1",
        "folk += folk",
        'folk -= "ida"',
        "folk.newcomer.trust = 2",
        "folk[mood].trust += 1",
        'room = "Loft"',
        'room = pick("yard", "loft")',
        "lit = not lit",
        "calm = max(sack) + if(lit, 1, turn)",
        {"enable": "wheel"},
        {"disable": "rules.dusk"},
        {"withdraw": "dark"},
        {"cancel_timer": "dusk"},
        {"tell": "{{User}} {{folk.ida.trust}} {{turn}} {{roll::2d6}} {{random::a::b}} {{// x}}"},
    ],
)
def test_what_is_right_passes(tmp_path, then):
    assert with_rule(tmp_path, then=then) == []


@pytest.mark.parametrize(
    ("then", "severity", "code", "says"),
    [
        ("clam += 1", "error", "unknown-variable", "'calm'"),
        ("Calm += 1", "error", "unknown-variable", "`calm`"),
        ("room = loft", "error", "unknown-variable", '"loft"'),
        ("sack += rope", "error", "unknown-variable", '"rope"'),
        ("lit = yes", "error", "unknown-variable", "`true`"),
        ("calm -= d6", "error", "unknown-variable", 'roll("d6")'),
        ("turn += 1", "error", "read-only", "turn"),
        ('calm += "lots"', "error", "type-error", "holds a number"),
        ("calm = mood", "warning", "type-error", "this is text"),
        ('sack = "rope"', "error", "type-error", "+="),
        ("lit += 1", "error", "type-error", "+="),
        ("mood -= 1", "error", "type-error", "-="),
        ("folk += 1", "error", "type-error", "an object"),
        ("calm = sack * 2", "error", "type-error", "len()"),
        ("calm = 1 / 0", "error", "type-error", "zero"),
        ('folk.bo.trust = "high"', "error", "type-error", "folk.bo.trust"),
        ("calm = sack.length", "error", "bad-path", "len(sack)"),
        ("calm.max = 1", "error", "bad-path", "'max'"),
        ("calm = folk.ida.trusty", "warning", "unknown-field", "'trust'"),
        ('calm = roll("2x6")', "error", "bad-dice", "2x6"),
        ("calm = roll(6)", "error", "bad-dice", "number"),
        ('room = "lotf"', "error", "not-an-option", "'loft'"),
        ("room = choice", "error", "no-choice", "choose"),
        ({"tell": "{{clam}}"}, "warning", "unknown-macro", "'calm'"),
        ({"tell": "{{roll:d6}}"}, "warning", "unknown-macro", "roll::"),
        ({"tell": "{{folk[mood].trust}}"}, "warning", "unknown-macro", "not its value"),
        ({"play": "rac"}, "error", "unknown-track", "'race'"),
        ({"play": "race", "chain": "x"}, "error", "unknown-track", "'x'"),
        ({"enable": "whel"}, "error", "unknown-target", "'wheel'"),
        ({"withdraw": "glom"}, "error", "unknown-instruction", "'gloom'"),
        ({"cancel_timer": "dsk"}, "error", "unknown-timer", "'dusk'"),
        ({"emit": "drak"}, "warning", "unheard", "'dark'"),
    ],
)
def test_a_wrong_then(tmp_path, then, severity, code, says):
    assert_one(with_rule(tmp_path, then=then), severity, code, says)


@pytest.mark.parametrize(
    ("condition", "severity", "code", "says"),
    [
        ('calm == "5"', "error", "type-error", "a number with text"),
        ('sack == "knife"', "error", "type-error", "in list"),
        ("lit > false", "error", "type-error", "=="),
        ("1 in calm", "error", "type-error", "inside"),
        ("knife in sack", "error", "unknown-variable", '"knife"'),
        ('room == "Loft"', "error", "not-an-option", "Case matters"),
        ('room in ["yard", "moon"]', "error", "not-an-option", "moon"),
        ("calm > 100", "warning", "never-true", "calm > 100"),
        ("calm > 50 and calm <= 50", "warning", "never-true", "never runs"),
        ('room == "yard" and room == "loft"', "warning", "never-true", "never runs"),
        ('roll("2d6") + 1 > 13 or flour < 0', "warning", "never-true", "never runs"),
    ],
)
def test_a_wrong_condition(tmp_path, condition, severity, code, says):
    assert_one(with_rule(tmp_path, if_=condition), severity, code, says)


@pytest.mark.parametrize(
    "when",
    [
        "calm drops below 1",
        "calm drops below 100",
        "calm rises above 0",
        "calm >= 100",
        "calm >= 50 and calm <= 50",
        '(room == "yard" and lit) or (room == "loft" and not lit)',
        "not (calm > 100)",
        "day changes",
        "turn rises above 3",
        "action without_a_button",
    ],
)
def test_a_trigger_that_can_fire(tmp_path, when):
    assert with_rule(tmp_path, when=when) == []


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"when": "calm drops below 0"}, "calm <= 0"),
        ({"when": "calm drops below 101"}, "never above 100"),
        ({"when": "calm rises above 100"}, "calm >= 100"),
        ({"when": "folk.ida.trust rises above 5"}, "never above 5"),
        ({"when": "mood drops below 3"}, "not a number"),
        ({"when": "calm < 0"}, "never true"),
        ({"when": "turn 0"}, "story starts"),
        ({"when": "timer dsk"}, "'dusk'"),
        ({"when": "event echo", "then": {"emit": "echo"}}, "no other rule emits"),
        ({"enabled": False}, "enable: extra"),
        ({"chance": 0}, "chance"),
    ],
)
def test_a_rule_that_can_never_fire(tmp_path, keys, says):
    assert_one(with_rule(tmp_path, **keys), "warning", "never-fires", says)


FIXED = "variables: {a: {start: 1, ai: read}}\n"
RULE = "rules: {r: {when: %s, then: [%s]}}"


@pytest.mark.parametrize(
    ("body", "severity", "code"),
    [
        ("variables: {a: {min: 5, max: 1}}", "error", "bad-bounds"),
        ("variables: {a: {start: 9, max: 5}}", "error", "out-of-range"),
        ("variables: {a: {start: {b: 9}, fields: {b: {max: 5}}}}", "error", "out-of-range"),
        ("variables: {a: {start: c, options: [a, b]}}", "error", "not-an-option"),
        ("variables: {a: {start: [c], options: [a, b]}}", "error", "not-an-option"),
        ("variables: {a: {type: text, min: 0}}", "warning", "unused-setting"),
        ("variables: {a: {start: 1, unique: true}}", "warning", "unused-setting"),
        ("variables: {a: {start: 1, show: bar}}", "warning", "bar-without-max"),
        ("variables: {hp: 1, HP: 2}", "warning", "ambiguous-id"),
        ("variables: {hp: 1, b: {name: Hp}}", "warning", "ambiguous-id"),
        ("variables: {user: x}", "warning", "bad-id"),
        ("greetings: {text: x, start: {a: 1}}", "error", "unknown-variable"),
        ("variables: {a: 1}\ngreetings: {text: x, start: {A: many}}", "error", "type-error"),
        ("actions: {go: Go}", "warning", "unused-action"),
        ("actions: {go: {choose: 3}}\n" + RULE % ("action go", ""), "error", "type-error"),
        ("audio: {tracks: {a: {type: sfx, sound: 'builtin:thundr'}}}", "error", "unknown-sound"),
        ("audio: {playlist: a}", "error", "unknown-track"),
        ("audio: {music: [{track: a}]}", "error", "unknown-track"),
        ("entries: {r: x}\n" + RULE % ("turn 1", "enable: r"), "error", "ambiguous-target"),
        (FIXED + RULE % ("a changes", ""), "warning", "never-fires"),
        (FIXED + RULE % ("a > 1", ""), "warning", "never-fires"),
        ("rules: {r: {when: turn 1, then: [], after_reply: true}}", "warning", "unused-setting"),
        ("rules: {r: {when: turn 1, then: [], else: narrate}}", "warning", "unused-setting"),
    ],
)  # fmt: skip
def test_a_wrong_part(tmp_path, body, severity, code):
    assert [(p.severity, p.code) for p in problems_in(tmp_path, body)] == [(severity, code)]


def test_choice_follows_a_chain_and_has_its_options(tmp_path):
    body = """
        variables: {way: ""}
        actions: {go: {choose: [left, right]}}
        rules:
          a: {when: action go, if: choice != "lfet", then: {emit: went}}
          b: {when: event went, then: way = choice}
        """
    assert brief(problems_in(tmp_path, body)) == [(6, "not-an-option")]


def test_a_bad_part_hides_nothing_and_causes_nothing(tmp_path):
    body = """
        variables:
          hp: {start: lots, max: 5}
        variables:
          gold: {strat: 1}
        audio: {tracks: {a: {type: noise, sound: "builtin:rain"}}}
        rules:
          a:
            when: hp ?? 3
            then:
              - {start_timer: fuse}
              - hp += gold
              - play: a
              - mana += 1
          b:
            when: timer fuse
            then: {cancel_timer: other}
          c: nonsense
        entries:
          empty:
        """
    assert brief(problems_in(tmp_path, body)) == [
        (4, "wrong-type"), (5, "duplicate-key"), (6, "unknown-key"), (7, "bad-choice"),
        (10, "bad-trigger"), (12, "bad-timer"), (15, "unknown-variable"), (18, "unknown-timer"),
        (19, "wrong-type"), (21, "missing-key"),
    ]  # fmt: skip


@pytest.mark.parametrize("section", ["varaibles: {hp: 1}", "variables: [hp]", "hud: {hp: 1}"])
def test_a_bad_section_is_one_problem(tmp_path, section):
    problems = problems_in(tmp_path, f"{section}\n" + RULE % ("hp changes", "hp += 1"))
    assert [problem.line for problem in problems] == [3]


TERMS = st.sampled_from(["a", "b", "a + b", "a - b", "abs(b)", "-1", "0", "1", "2", "3", "c.x"])
SIGNS = st.sampled_from(["==", "!=", "<", "<=", ">", ">="])
CONDITIONS = st.recursive(
    st.builds("{} {} {}".format, TERMS, SIGNS, TERMS),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or"]), inner)
        | inner.map("not {}".format)
    ),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(CONDITIONS)
def test_what_is_called_never_true_never_is(condition):
    variables = {
        "a": {"min": 0, "max": 2},
        "b": {"min": -1, "max": 1},
        "c": {"start": {}, "fields": {"x": {"min": 0, "max": 1}}},
    }
    entries = {"e": {"text": "x", "if": condition}}
    world = World(format=1, name="x", variables=variables, entries=entries)
    states = [
        {"a": a, "b": b, "c": c}
        for a in (0, 0.5, 1, 2)
        for b in (-1, 0, 1)
        for c in ({}, {"x": 0}, {"x": 1})
    ]
    can_hold = any(holds(world.entries["e"].condition, Scope(s, Dice(""))) for s in states)
    assert [problem.code for problem in check_world(world)] in ([], ["never-true"] * (not can_hold))
