"""Chance that can be replayed: every draw follows from a seed and a count."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import accumulate
from typing import TypeVar

from .values import BadValueError, in_ascii

T = TypeVar("T")

MAX_DICE = 1000
_NOTATION = re.compile(r"(\d{0,9})\s*d\s*(\d{1,9})\s*(?:([+-])\s*(\d{1,9}))?", re.IGNORECASE)


def parse_dice(notation: str) -> tuple[int, int, int]:
    """The count, sides and bonus of a roll such as `2d6+1`."""
    if not (found := _NOTATION.fullmatch(in_ascii(notation).strip())):
        raise BadValueError(f'\'{notation[:40]}\' is not a roll like "2d6" or "d20+3"')
    count, sides = int(found[1] or 1), int(found[2])
    if not 1 <= count <= MAX_DICE or sides < 1:
        raise BadValueError(f"a roll takes 1 to {MAX_DICE} dice with at least one side")
    return count, sides, int(found[3] + found[4]) if found[3] else 0


@dataclass(slots=True)
class Dice:
    seed: str
    draws: int = 0

    def draw(self) -> float:
        """The next number from 0 up to 1. A hash gives the same one on every Python version."""
        digest = blake2b(f"{self.seed}:{self.draws}".encode(), digest_size=6).digest()
        self.draws += 1
        return int.from_bytes(digest) / 2**48

    def pick(self, options: Sequence[T], weights: Sequence[float] = ()) -> T:
        if not options:
            raise BadValueError("there is nothing to pick from")
        if not any(weights):
            return options[int(self.draw() * len(options))]
        ends = list(accumulate(weights))
        return options[min(bisect_right(ends, self.draw() * ends[-1]), len(options) - 1)]

    def roll(self, notation: str) -> int:
        count, sides, bonus = parse_dice(notation)
        return sum(self.pick(range(1, sides + 1)) for _ in range(count)) + bonus
