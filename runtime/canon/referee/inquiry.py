"""Trying one value against a turn. Weights are log odds, counted from a bar."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from ....spec.values import Value
from .english import about_you, capital
from .families import Sign, mentions
from .guides import Clause
from .matters import Matter, Move
from .naming import owner_and_name
from .reader import Reader

MOST_OPTIONS = 3
NO = -100.0
# How far past its bar a second opinion must be to need no first.
_SURE = 5

Finding = tuple[Move, Value, str]


class Inquiry(ABC):
    def __init__(self, reader: Reader, player: str, matter: Matter) -> None:
        self._reader, self._matter = reader, matter
        self._guide = about_you(matter.guide, player)
        self._owner, self._name = owner_and_name(matter)
        self._everything = " ".join([reader.said, *reader.told])
        # Added to a bar: a player who only looks or asks seldom changes anything.
        self._doubt = 6 if reader.musing else 2 * reader.watching

    def is_due(self) -> bool:
        """Of an object with a field for each person, only those whom the turn names."""
        return len(self._matter.path) == 1 or not self._owner or self._names(self._owner)

    @abstractmethod
    def findings(self) -> Iterator[Finding]: ...

    def _weigh(
        self, signs: Sequence[Sign], others: Sequence[Sign], topic: str, speech: bool
    ) -> tuple[float, str]:
        """Two opinions, such as a name's and a guide's. The second may be sure enough alone."""
        weight, statement = self._best(signs, topic, speech)
        if not others:
            return weight, statement
        other, second = self._best(others, topic, speech)
        both = max((3 * weight + 2 * other) / 5, other - _SURE)
        return both, second if other > 0 else statement

    def _best(self, signs: Sequence[Sign], topic: str, speech: bool) -> tuple[float, str]:
        odds = self._reader.odds
        weights = ((odds(each, topic, speech=speech) - bar, each) for each, bar in signs)
        return max(weights, default=(NO, ""))

    def _title(self) -> str:
        return f"{self._owner}'s {self._name}" if self._owner else capital(self._name)

    def _names(self, name: str, text: str | None = None) -> bool:
        """Whether the turn has any telling word of it."""
        words = [word for word in re.findall(r"\w+", name) if word not in ("the", "of", "a", "an")]
        forms = "|".join(f"{word.removesuffix('s')}s?" for word in words)
        return bool(words) and mentions(self._everything if text is None else text, forms)


def sign_of(clause: Clause, bar: float = 0) -> Sign:
    return Sign(clause.cause, bar - 3 * clause.cause.startswith("This is about"))
