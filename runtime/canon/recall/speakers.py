"""Who says each piece, and which of them a query names."""

import re
from array import array
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from ....spec.keywords import UNSPACED
from ..terms import terms_of

# The share of all pieces from which a speaker's name no longer tells one subject from another.
_LEADING = 0.2
# Latin, Greek and Cyrillic: a name may touch a letter of a script that has no spaces.
_LETTER = "[0-9A-Za-z\u00c0-\u052f]"


class Speakers:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._names: list[re.Pattern[str] | None] = []
        self._of_piece = array("i")
        self._counts = Counter[int]()

    def append(self, speaker: str) -> None:
        if speaker not in self._numbers:
            self._numbers[speaker] = len(self._names)
            self._names.append(_name_pattern(speaker))
        self._of_piece.append(self._numbers[speaker])
        self._counts[self._of_piece[-1]] += 1

    def pop(self) -> None:
        self._counts[self._of_piece.pop()] -= 1

    def subject_of(self, query: str) -> str:
        """The query without the names of those who are in every scene, if that leaves anything."""
        subject = query
        for number, count in self._counts.items():
            if count and count >= _LEADING * len(self._of_piece) and (name := self._names[number]):
                subject = name.sub("", subject)
        return subject if terms_of(subject) else query

    def named_in(self, query: str, end: int) -> NDArray[np.bool_]:
        """For each piece before `end`, whether the query names its speaker."""
        named = np.array([bool(name and name.search(query)) for name in self._names])
        return named.take(np.asarray(self._of_piece[:end]))


def _name_pattern(speaker: str) -> re.Pattern[str] | None:
    """The whole name in any case, or one word of it as it is written."""
    if not terms_of(speaker):
        return None
    words = [word for word in speaker.split() if terms_of(word)]
    forms = "|".join([f"(?i:{re.escape(speaker.strip())})", *map(re.escape, words)])
    edged = rf"(?<!{_LETTER})(?:{forms})(?!{_LETTER})(?:['’]s\b)?"
    return re.compile(forms if UNSPACED.search(speaker) else edged)
