"""Each decision of a step as it was made. It is kept only when someone asks why."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Literal

from ..spec.effects import Effect, Refusal
from ..spec.evaluate import Scope
from ..spec.expressions import Expression
from ..spec.state import Change
from .happenings import Happening

Verdict = Literal[
    "fired",
    "condition",
    "chance",
    "disabled",
    "book",
    "spent",
    "cooldown",
    "not-true",
    "already-true",
    "hops",
]


@dataclass(frozen=True, slots=True)
class Decision:
    """About a rule that a happening woke."""

    rule: str
    happening: Happening
    verdict: Verdict
    # What the rule saw, with the dice as they stood.
    scope: Scope
    # The condition that is its trigger, if one is.
    becomes: Expression | None


@dataclass(frozen=True, slots=True)
class Obeyed:
    effect: Effect
    changes: list[Change]
    refused: list[Refusal]


@dataclass(slots=True)
class Log:
    decisions: list[Decision] = field(default_factory=list)
    effects: list[Obeyed] = field(default_factory=list)
    rulings: list[Obeyed] = field(default_factory=list)
    # The rules whose decisions are wanted, if not all.
    only: Container[str] | None = None
