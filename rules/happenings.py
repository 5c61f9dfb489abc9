"""What rules can wake to. A rule reads each one's `details` as `event`."""

from dataclasses import dataclass, field

from ..spec.triggers import Signal, Speaker
from ..spec.values import Value


@dataclass(frozen=True, slots=True)
class Started:
    after_reply: bool


@dataclass(slots=True)
class Said:
    speaker: Speaker
    text: str
    after_reply: bool


@dataclass(frozen=True, slots=True)
class Shown:
    """The referee found that a reply bears out this statement."""

    statement: str


@dataclass(frozen=True, slots=True)
class TurnEnded:
    turn: int


@dataclass(slots=True)
class Changed:
    """One write to a variable, with its whole value before and after."""

    variable: str
    old: Value
    new: Value


@dataclass(slots=True)
class Called:
    """An action was taken, a timer rang, or an event was emitted."""

    signal: Signal
    name: str
    fields: dict[str, Value] = field(default_factory=dict)


Happening = Started | Said | Shown | TurnEnded | Changed | Called


def details(happening: Happening) -> dict[str, Value]:
    if isinstance(happening, Changed):
        return {"variable": happening.variable, "old": happening.old, "new": happening.new}
    if isinstance(happening, Called):
        return {"name": happening.name, **happening.fields}
    return {"text": happening.text} if isinstance(happening, Said) else {}
