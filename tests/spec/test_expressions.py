import pytest

from taleloom.spec.dice import Dice
from taleloom.spec.evaluate import Scope, evaluate, holds
from taleloom.spec.expressions import Assignment, Expression
from taleloom.spec.macros import expand
from taleloom.spec.problems import FormatError
from taleloom.spec.triggers import (
    AtTurn,
    Becomes,
    Changes,
    Crosses,
    EveryTurns,
    Named,
    Says,
    StoryStarts,
    Trigger,
)
from taleloom.spec.values import BadValueError, same

VARIABLES = {
    "hp": 7,
    "name": "Ada",
    "lit": True,
    "bag": ["rope", 1],
    "prices": {"rope": 3, "oil": 5},
    "notes": "{{hp}}",
    "odd id": 2,
    "体力": 9,
}


def scope():
    return Scope(VARIABLES, Dice("seed"), turn=4, choice="oil")


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("1 + 2 * 3 - -1", 8),
        ("(1 + 2) * 3 % 4", 1),
        ("0.1 + 0.2", 0.3),
        ("6 / 3", 2),
        ("hp > 5 and not lit or name == 'Ada'", True),
        ("name == “Ada”", True),
        ('"rope" in bag and "oil" not in bag', True),
        ("true in bag", False),
        ("lit == 1", False),
        ('"oil" in prices and "d" in name', True),
        ("prices[choice] + prices.rope + bag[1] + bag.1", 10),
        ('var("odd id") * 体力', 18),
        ("notes", "{{hp}}"),
        ("min(hp, 3) + max([1, 9]) + sum(prices) + abs(-2) + floor(2.9) + len(bag)", 26),
        ("[round(2.5), round(-2.5), round(1.005, 2)]", [3, -3, 1.01]),
        ('if(lit, "day " + turn, 1 / 0)', "day 4"),
        ('{name: name, "a b": hp, none: prices.gold}', {"name": "Ada", "a b": 7}),
        ("[ceil(1.2), clamp(hp, 0, 5), pow(2, 3), number('4'), number('x')]", [2, 5, 8, 4, "x"]),
        ("last([1, 2, 3], 2) + last(bag, 0) + (bag - 1)", [2, 3, "rope"]),
        ("exists(prices.oil) and not exists(prices.gold)", True),
        ('has([{name: "oil", n: 2}], "oil") and has([{a: 1, b: 2}], {a: 1})', True),
        ('has([{name: "oil"}], {name: "oil", n: 2}) or has(hp, 7)', False),
        ('[mentions("A torch", ["orc", "x"]), mentions("A torch", "orc", false)]', [False, True]),
        (
            '[draw(["a", "b"], [0, 1]), draw(["a", "b"], [], ["b"]), draw(["a"], [], ["a"])]',
            ["b", "a", "a"],
        ),
        ("random() < 1", True),
        ("prices.gold > 1 or prices.gold <= 1", False),
    ],
)
def test_expressions_mean_what_they_say(source, value):
    got = evaluate(Expression(source).tree, scope())
    assert same(got, value) and type(got) is type(value)


@pytest.mark.parametrize("source", ["hp / 0", "name * 2", "hp < name", "len(hp)", "pick([])"])
def test_an_expression_with_no_answer_says_why_and_does_not_hold(source):
    with pytest.raises(BadValueError):
        evaluate(Expression(source).tree, scope())
    assert not holds(Expression(source), scope())


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("hp = 3", "`==`"),
        ("lit && lit", "`and`"),
        ("roll(2d6)", 'roll("2d6")'),
        ("name == far bank", "quotes"),
        ("flor(2)", "'floor'"),
        ("abs(1, 2)", "takes 1"),
        ("hp >", "ends too soon"),
        ("lit orb", "`orb`"),
        ("-" * 65 + "1", "64 deep"),
        ("a" + ".b" * 65, "64 deep"),
        pytest.param("1" + " " * 100_000, "100,000 characters", id="long"),
        ("hp ＝ 3", "`==`"),
        ("hp <> 3", "`!=`"),
        ("hp > 50%", "per cent"),
        ("hp > 1,000", "no comma"),
        ("{{hp}} > 1", "braces"),
        ("`hp > 1`", "backticks"),
        ('name == “Ada"', "same kind"),
        ("hp \u200e> 1", "U+200E"),
    ],
)
def test_a_slip_gets_advice(source, advice):
    with pytest.raises(FormatError) as caught:
        Expression(source)
    assert advice in str(caught.value)


def test_an_assignment_has_a_target_an_operation_and_a_value():
    assignment = Assignment("prices.rope -= hp - 1")
    assert (assignment.target.path, assignment.operation) == (("prices", "rope"), "subtract")
    assert evaluate(assignment.value, scope()) == 6


def test_dice_cover_their_range_and_follow_from_the_seed():
    def rolls(seed):
        dice = Dice(seed)
        return [dice.roll("2d6+1") for _ in range(500)]

    assert set(rolls("a")) == set(range(3, 14))
    assert rolls("a") == rolls("a") != rolls("b")


@pytest.mark.parametrize(
    ("source", "form"),
    [
        ("Story Starts", StoryStarts()),
        ("every turn", EveryTurns(1)),
        ("every 5 turns", EveryTurns(5)),
        ("turn 3", AtTurn(3)),
        ("crew.ada[0] changes", Changes(("crew", "ada", "0"))),
        ('var("a b") drops below -2.5', Crosses(("a b",), False, -2.5)),
        ("hp rises above 9", Crosses(("hp",), True, 9)),
        ('player says "a, b", “it changes”', Says("player", ("a, b", "it changes"))),
        ("action buy-rope", Named("action", "buy-rope")),
        ('event "the end"', Named("event", "the end")),
        ("turn >= 3", Becomes(Expression("turn >= 3"))),
        ('mood == "it drops below zero"', Becomes(Expression('mood == "it drops below zero"'))),
    ],
)
def test_triggers(source, form):
    assert Trigger(source).form == form


@pytest.mark.parametrize(
    "source", ["player says pray", "every 0 turns", "hp drops below max", "a b"]
)
def test_a_bad_trigger_gets_a_hint(source):
    with pytest.raises(FormatError) as caught:
        Trigger(source)
    assert caught.value.code == "bad-trigger" and caught.value.hint


def test_macros_expand_once():
    text = "{{User}} {{ prices.oil }} {{bag}} {{odd id}} {{notes}} {{turn}}{{// x}} {{nope}}"
    cast = {"user": "{{name}}"}
    assert expand(text, scope(), cast) == "{{name}} 5 rope, 1 2 {{hp}} 4 {{nope}}"


def test_macros_of_chance():
    assert expand("{{roll::3d1+2}} {{random::x::x}} {{roll::a}}", scope(), {}) == "5 x {{roll::a}}"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("hp ≥ 3 AND hp ≤ 9 Or hp ≠ 1", "hp >= 3 and hp <= 9 or hp != 1"),
        ("NOT lit and 'a' Not In bag", "not lit and 'a' not in bag"),
        ("体力＞＝３．５　and　（hp＋１）＊２！＝４", "体力 >= 3.5 and (hp + 1) * 2 != 4"),
        ("hp × 2 ÷ 4 – 1 − 1", "hp * 2 / 4 - 1 - 1"),
        ("MAX（1，2、3） + Len(［1］)", "max(1, 2, 3) + len([1])"),
        ("\ufeffhp\u00a0>\u202f3\u200b", "hp > 3"),
        ("[“a”, ‘a’, „a“, ”a”, 「a」, 『a』, «a», ＂a＂]", str(["a"] * 8)),
        ("Var(“odd id”) == TRUE", 'var("odd id") == true'),
        ("name == ‘don’t’or‘b’ == name", 'name == "don’t" or "b" == name'),
        ("hp > 1E3", "hp > 1000"),
        ("name == “≥ １ AND（”", 'name == "≥ １ AND（"'),
    ],
)
def test_an_expression_reads_the_same_however_it_was_typed(typed, plain):
    assert Expression(typed).tree == Expression(plain).tree


@pytest.mark.parametrize("name", ["部屋１", "ＨＰ", "Notes", "Order", "true_name", "INT"])
def test_an_id_keeps_its_own_letters(name):
    assert Expression(f"{name} ＞ 1").reads == {name}


@pytest.mark.parametrize(
    ("typed", "operation"), [("hp －＝ ２", "subtract"), ("hp ×= 2", "multiply"), ("hp＝2", "set")]
)
def test_an_assignment_reads_the_same_however_it_was_typed(typed, operation):
    assignment = Assignment(typed)
    assert (assignment.operation, evaluate(assignment.value, scope())) == (operation, 2)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Every\u00a0５ Turns\u200b", "every 5 turns"),
        ('hp Drops Below "10"', "hp drops below 10"),
        ("hp rises above “－２．５”", "hp rises above -2.5"),
        ("Player Says «a» OR 『b』", 'player says "a", "b"'),
    ],
)
def test_a_trigger_reads_the_same_however_it_was_typed(typed, plain):
    assert Trigger(typed).form == Trigger(plain).form


def test_dice_read_the_same_however_they_were_typed():
    assert Dice("").roll(" ２Ｄ６ − １ ") == Dice("").roll("2d6-1")


def test_a_list_less_another_keeps_flags_apart_from_numbers():
    source = "[1, true, [1], [true], {a: 1, b: 2}, '1'] - [1, [true], {b: 2, a: 1}]"
    assert same(evaluate(Expression(source).tree, scope()), [True, [1], "1"])


def test_an_expression_cannot_multiply_a_large_value():
    large = Scope({"big": {"a": "a" * 900_000, "b": 1}}, Dice(""))
    assert evaluate(Expression(f"len([{'big,' * 17 + 'big.b,' * 500}])").tree, large) == 517
    with pytest.raises(BadValueError, match="16 MB"):
        evaluate(Expression(f"len([{'big.a,' * 18}])").tree, large)
