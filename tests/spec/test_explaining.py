import random

import pytest

from taleloom.spec.dice import Dice
from taleloom.spec.evaluate import Scope
from taleloom.spec.explaining import why_not, written
from taleloom.spec.expressions import Expression


@pytest.mark.parametrize(
    ("condition", "why"),
    [
        ('hp > 0 and "key" in bag and hp > 9', '`"key" in bag` is false (bag is ["rope"])'),
        ("hp > 5 or not(bag)", '`hp > 5 or not bag` is false (hp is 3, bag is ["rope"])'),
        (
            'var("the crew").ada >= hp',
            '`var("the crew").ada >= hp` is false (var("the crew").ada is nothing, hp is 3)',
        ),
        ("1 / (hp - 3) > 0", "`1 / (hp - 3) > 0` has no answer, as it divides by zero (hp is 3)"),
    ],
)
def test_the_first_part_that_fails_is_named_with_its_values(condition, why):
    assert why_not(Expression(condition), Scope({"hp": 3, "bag": ["rope"]}, Dice(""))) == why


def test_any_tree_is_written_so_that_it_reads_back():
    chance = random.Random(0)
    atoms = ["1", "0.5", "true", '"a \\"b\\""', "hp", "体力", "a.b[0]", 'var("not")', 'a["b c"]']
    forms = [
        f"({{}} {sign} {{}})"
        for sign in ("or", "and", "<", "==", "in", "not in", "+", "-", "*", "%")
    ]
    forms += ["(not {})", "(-{})", "min({}, {})", "[{}, {}]", "{{k: {}}}", "a[{}]"]

    def made(depth):
        if not depth or chance.random() < 0.2:
            return chance.choice(atoms)
        return chance.choice(forms).format(made(depth - 1), made(depth - 1))

    for _ in range(500):
        tree = Expression(made(4)).tree
        assert Expression(written(tree)).tree == tree
