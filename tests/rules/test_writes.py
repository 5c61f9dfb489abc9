import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.play import package, playtest
from taleloom.directives import parse_reply
from taleloom.rules import Outcome, Rulebook, begin, finish_turn
from taleloom.spec.state import State
from taleloom.spec.values import kind_of, same

WORLD = package("""
    variables:
      hp: {start: 10, min: 0, max: 20}
      nerve: {start: 50, max_change: 5}
      mood: calm
      lit: false
      bag: [rope, "101"]
      dice: [4, 6]
      clues: {start: [], unique: true, options: [Knife, Letter]}
      place: {options: [Hall, Far Bank]}
      crew:
        start: {ada: {trust: 5, secret: spy, rank: 1, gear: [{hp: 3}]}}
        fields:
          "*.trust": {min: 0, max: 10, max_change: 3}
          "*.secret": {ai: hidden}
          "*.rank": {ai: read}
          "*.gear.*.hp": {min: 0}
""").world


def after(raw):
    outcome = Outcome(Rulebook(WORLD), State("seed"), {})
    begin(outcome, {}, [])
    reply = parse_reply(raw, WORLD)
    finish_turn(outcome, "", reply.text, reply.effects)
    return outcome


@pytest.mark.parametrize(
    ("raw", "path", "value"),
    [
        ("[hp: +99] [hp: -1]", "hp", 19),
        ("[hp: *0.25]", "hp", 2.5),
        ('[hp: set "7"]', "hp", 7),
        ("[nerve: -9] [nerve: -9] [nerve: +1]", "nerve", 46),
        ("[mood: 007]", "mood", "007"),
        ("[mood: true]", "mood", "true"),
        ("[lit: yes]", "lit", True),
        ("[lit: toggle] [lit: toggle]", "lit", False),
        ("[bag: +oil] [bag: -ROPE]", "bag", ["101", "oil"]),
        ("[bag: delete 101]", "bag", ["rope"]),
        ("[bag: push 7]", "bag", ["rope", "101", "7"]),
        ("[dice: delete 0] [dice: push 7]", "dice", [6, 7]),
        ("[clues: push knife] [clues: push KNIFE]", "clues", ["Knife"]),
        ("[place: far bank]", "place", "Far Bank"),
        ("[crew.ada.trust: set 99]", "crew.ada.trust", 8),
        ("[crew.bo.trust: +9]", "crew.bo", {"trust": 3}),
        ("[crew.ada.gear[0].hp: -9]", "crew.ada.gear", [{"hp": 0}]),
        ('[crew.ada: set {"trust": "0"}]', "crew.ada", {"trust": 2, "secret": "spy", "rank": 1}),
        ("[crew.ada.gear: delete]", "crew.ada.gear", None),
        ("[Crew.Ada.Trust: +1]", "crew.ada.trust", 6),
        ("[crew: delete ada]", "crew", {}),
    ],
)
def test_a_write_lands_within_its_limits(raw, path, value):
    outcome = after(raw)
    assert outcome.refused == []
    assert same(outcome.state.read("variables", tuple(path.split("."))), value)


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        ("[hp: set high]", "not a number"),
        ("[hp: +1e999]", "not finite"),
        ("[hp: toggle]", "does not work on a number"),
        ("[hp: delete]", "cannot be deleted"),
        ("[hp.x: set 1]", "no part called 'x'"),
        ("[mood: +5]", "does not work on text"),
        ("[bag: delete 9]", "holds no"),
        ("[bag.5: set a]", "no item 5"),
        ("[clues: push gun]", "not one of: Knife, Letter"),
        ("[crew.ada.rank: +1]", "may not change"),
        ('[crew.ada: merge {"secret": "none"}]', "may not change"),
        ('[crew.ada: merge {"secret": "spy"}]', "may not change"),
        ('[crew.ada: merge {"rank": {}}]', "may not change"),
        ('[crew: merge {"ada": 3}]', "must stay an object"),
        ('[hp: set "\\ud83d"]', "not a number"),
        ('[crew.ada: merge {"trust": "lots"}]', "not a number"),
        (f'[mood: append "{"x" * 1_000_000}"]', "1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_write_is_refused_with_its_reason_and_changes_nothing(raw, reason):
    outcome = after(raw)
    (refusal,) = outcome.refused
    assert reason in refusal.reason
    assert outcome.state.variables == after("").state.variables


TARGETS = st.sampled_from([*WORLD.variables, "crew.ada", "crew.ada.trust", "crew.bo.gear", "bag.0"])
OPERATIONS = st.sampled_from(
    ["set", "add", "subtract", "multiply", "toggle", "append", "merge", "push", "delete"]
)
VALUES = st.sampled_from(
    [
        "",
        "0",
        "-30",
        "1e308",
        "knife",
        '"a"',
        "true",
        "null",
        "[1, null]",
        '{"trust": 99, "x": null}',
    ]
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.builds("[{}: {} {}]".format, TARGETS, OPERATIONS, VALUES), max_size=8))
def test_no_directives_break_a_limit_and_the_changes_explain_the_state(directives):
    outcome = after(" ".join(directives))
    values = outcome.state.variables
    assert {id: kind_of(value) for id, value in values.items()} == {
        id: variable.type for id, variable in WORLD.variables.items()
    }
    assert 0 <= values["hp"] <= 20 and 45 <= values["nerve"] <= 55
    assert 0 <= (outcome.state.read("variables", ("crew", "ada", "trust")) or 0) <= 8
    assert State("seed").after(outcome.changes) == outcome.state


def test_a_list_or_an_object_may_be_given_as_the_text_of_its_json():
    assert after('[dice: set "[1, 2]"]').state.variables["dice"] == [1, 2]
    assert len(after('[dice: set "{}"] [dice: set "[NaN]"] [dice: set "[1"]').refused) == 3
    guess = after(r'[crew.ada: set "{\"secret\": \"spy\"}"]')
    assert [refusal.code for refusal in guess.refused] == ["no-access"]


async def test_a_field_changes_its_type_through_blank_or_by_a_rule():
    await playtest(
        """
        variables: {hero: {start: {hand: "", rank: 1}}}
        actions: {crown: Crown}
        rules: {crown: {when: action crown, then: 'hero.rank = "king"'}}
        """,
        """
        steps:
          - say: a
            reply: 'A. [hero.hand: set {"name": "axe"}] [hero.rank: set high]'
            expect: {refused: 1, state: {hero: {hand: {name: axe}, rank: 1}}}
          - {say: b, reply: 'B. [hero.hand: set ""]', expect: {state: {hero.hand: ""}}}
          - {action: crown, expect: {state: {hero.rank: king}}}
        """,
    )


@pytest.mark.parametrize(
    ("then", "limit"),
    [
        ("{emit: e, with: {x: big + big}}", "1 MB"),
        ("{notify: '{{big}}{{big}}{{big}}{{big}}'}", "2,000,000 characters"),
        ("many -= many", "1,000,000 pairs"),
    ],
)
def test_a_rule_that_asks_too_much_is_told_the_limit(then, limit):
    variables = f"variables: {{big: {'a' * 600_000}, many: {list(range(1001))}}}"
    world = package(f"{variables}\nrules: {{r: {{when: story starts, then: [{then}]}}}}").world
    outcome = Outcome(Rulebook(world), State("seed"), {})
    begin(outcome, {}, ())
    assert [limit in refusal.reason for refusal in outcome.refused] == [True]
