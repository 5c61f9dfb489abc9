"""What rules can wake to. An `action`, `timer` or `event` is the `Named` trigger itself."""

from dataclasses import dataclass

from ..spec.triggers import Named, Speaker
from ..spec.values import Value


@dataclass(frozen=True, slots=True)
class Started:
    after_reply: bool


@dataclass(frozen=True, slots=True)
class Said:
    speaker: Speaker
    text: str
    after_reply: bool


@dataclass(frozen=True, slots=True)
class TurnEnded:
    turn: int


@dataclass(frozen=True, slots=True)
class Changed:
    """One write to a variable, with its whole value before and after."""

    variable: str
    old: Value
    new: Value


Happening = Started | Said | TurnEnded | Changed | Named
