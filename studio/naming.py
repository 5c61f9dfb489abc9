"""Finding where a text has the names of things."""

from collections.abc import Mapping
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from ..spec.keywords import UNSPACED


class Naming(NamedTuple):
    start: int
    end: int
    owner: str


class Names:
    """Case counts, so that Will is not found in "will"."""

    def __init__(self, owners: Mapping[str, str]) -> None:
        """`owners` has, for each name, what it stands for."""
        names = [name for name in owners if name]
        self._owners = [owners[name] for name in names]
        self._automaton = AhoCorasick(names)

    def find(self, text: str) -> list[Naming]:
        """Whole words, in order. Of two that overlap, the earlier or else the longer."""
        matches = self._automaton.find_matches_as_indexes(text, overlapping=True)
        found: list[Naming] = []
        for index, start, end in sorted(matches, key=lambda each: (each[1], -each[2])):
            free = not found or found[-1].end <= start
            if free and not (_within_word(text, start) or _within_word(text, end)):
                found.append(Naming(start, end, self._owners[index]))
        return found


def _within_word(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) == 2 and at > 0 and pair.isalnum() and not UNSPACED.search(pair)
