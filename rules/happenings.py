"""What rules can wake to. A rule reads each one's `details` as `event`."""

from dataclasses import dataclass, field

from ..spec.triggers import Signal, Speaker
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


@dataclass(frozen=True, slots=True)
class Called:
    """An action was taken, a timer rang, or an event was emitted."""

    signal: Signal
    name: str
    fields: dict[str, Value] = field(default_factory=dict)


Happening = Started | Said | TurnEnded | Changed | Called


def details(happening: Happening) -> dict[str, Value]:
    match happening:
        case Said(text=text):
            return {"text": text}
        case Changed(variable, old, new):
            return {"variable": variable, "old": old, "new": new}
        case Called(name=name, fields=fields):
            return {"name": name, **fields}
        case _:
            return {}
