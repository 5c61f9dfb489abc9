"""What a build is likely to take, before any call is made."""

import math

from ...runtime.shown import Shown
from .records import Prices, Spending

TOP_SHARE = 0.7
# The most tasks that one call plans.
PART = 20


class BuildEstimate(Shown):
    tasks: int
    calls: int
    tokens: int
    cost: float | None


def tasks_for(concepts: int) -> int:
    """So many that the top share is the number wanted."""
    return math.ceil(concepts / TOP_SHARE)


def estimate(concepts: int, prices: Prices | None = None, *, small: bool = False) -> BuildEstimate:
    tasks = tasks_for(concepts)
    calls, prompt, reply = (4, 200, 25) if small else (4, 1200, 200)
    calls = tasks * calls + 8
    spent = Spending(calls=calls, prompt_tokens=calls * prompt, reply_tokens=calls * reply)
    return BuildEstimate(tasks=tasks, calls=calls, tokens=spent.tokens, cost=spent.cost(prices))
