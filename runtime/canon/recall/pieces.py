"""Cutting a long text into pieces of a few sentences, each short enough to be about one thing."""

import math
import re

from ....spec.keywords import UNSPACED

# In letters. About eighty English words.
PIECE = 440
# A character of an unspaced script says about as much as this many letters.
_DENSITY = 3

# Beginning with one class of characters lets the search skip ahead to them.
_SENTENCE_END = re.compile(
    r"""[.!?…。！？\n] (?: (?<=[.!?…]) ["'”’)*_]*\s+
                       | (?<=[。！？]) [。！？]*[」』”）]*\s*
                       | (?<=\n) \s* )""",
    re.VERBOSE,
)
_CLOSERS = "\"'”’)*_」』）"


def pieces_of(text: str) -> list[str]:
    """Pieces of like size that together are the text. There is always at least one."""
    text = text.strip()
    dense = 0 if text.isascii() else len(UNSPACED.findall(text))
    size = len(text) + dense * (_DENSITY - 1)
    if size <= PIECE:
        return [text]
    most = PIECE * len(text) // size
    pieces: list[str] = []
    start = 0
    while (left := len(text) - start) > most:
        end = _cut(text, start, start + left // math.ceil(left / most), start + most)
        pieces.append(text[start:end].strip())
        start = end
    return [piece for piece in (*pieces, text[start:].strip()) if piece]


def ends_asking(piece: str) -> bool:
    return piece.rstrip(_CLOSERS).endswith(("?", "？"))


def _cut(text: str, start: int, ideal: int, limit: int) -> int:
    """The sentence end nearest to the ideal place, or failing that a space."""
    earliest = (2 * start + ideal) // 3
    ends = [match.end() for match in _SENTENCE_END.finditer(text, earliest, limit)]
    if ends:
        return min(ends, key=lambda end: abs(end - ideal))
    return text.rfind(" ", earliest, ideal) + 1 or ideal
