"""What a build is likely to take, before any call is made."""

import math
from fractions import Fraction

from ...runtime.shown import Shown
from ..spending import Prices, Spending

_TOP_SHARE = Fraction(7, 10)
# The most tasks that one call plans.
PART = 20


class BuildEstimate(Shown):
    tasks: int
    calls: int
    tokens: int
    cost: float | None


def tasks_for(concepts: int) -> int:
    """So many that the top share is the number wanted."""
    return math.ceil(concepts / _TOP_SHARE)


def estimate(concepts: int, prices: Prices | None = None, *, small: bool = False) -> BuildEstimate:
    """It supposes that three tasks in ten are revised, and that the model does not reason first."""
    tasks = tasks_for(concepts)
    tries = math.ceil(tasks * 1.3)
    # Calls, and the tokens that each reads and writes: to plan, propose, review and finish.
    stages = [
        (2 + tasks // PART, 500, 60 * min(tasks, PART)),
        (tries, min(500 + 40 * tasks, 2000), 250),
        (2 * min(tries, 3 + tries // 4), 2000, 200),
        (2, min(400 + 50 * concepts, 1500), 400),
    ]
    if small:
        stages = [(2, 50, 12), (tries * 5 // 2, 75, 28), (2, 200, 60)]
    spent = Spending(
        calls=sum(calls for calls, _, _ in stages),
        prompt_tokens=sum(calls * read for calls, read, _ in stages),
        reply_tokens=sum(calls * written for calls, _, written in stages),
    )
    cost = spent.cost(prices)
    return BuildEstimate(tasks=tasks, calls=spent.calls, tokens=spent.tokens, cost=cost)
