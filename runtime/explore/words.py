"""Words that a keyword or a pattern would match."""

import re
from contextlib import suppress
from random import Random

from ...spec.patterns import Pattern, SlowPatternError, as_pattern, is_slashed

_TRIES = 24
_MOST_SAMPLES = 4
_MOST_REPEATS = 40
_LONGEST = 400
_PIECE = re.compile(
    r"\((?:\?(?:<?[=!]|P?<\w+>|[a-z-]*:))?|\[\^?(?:\\.|[^\]\\])*\]|\{\d+,?\d*\}[?+]?|[*+?][?+]?"
    r"|\\(?:u\{\w+\}|u\w{4}|x\w\w|[pP]\{[\w=]+\}|.)|.",
    re.DOTALL,
)
_REPEAT = re.compile(r"[*+?]|\{(\d+)")
_EMPTY = ("^", "$", r"\b", r"\B")
# What is tried for a class or an escape, after the characters that it names itself.
_COMMON = "a1 A-\n\tあア漢한я"


def words_for(keyword: str, whole_words: bool = True) -> list[str]:
    if pattern := as_pattern(keyword):
        return matches_of(pattern)
    word = keyword.removesuffix("*") if whole_words else keyword
    return [word.strip()] if word.strip() else []


def matches_of(pattern: Pattern) -> list[str]:
    """A few texts in which the pattern finds something; none if it is too intricate."""
    source = pattern.source.strip()
    pieces = _PIECE.findall(source[1 : source.rindex("/")] if is_slashed(source) else source)
    random, found = Random(0), dict[str, None]()
    with suppress(SlowPatternError, RecursionError):
        for _ in range(_TRIES):
            text = _either(pieces[::-1], random).strip()
            if text and len(found) < _MOST_SAMPLES and pattern.search(text):
                found[text] = None
    return list(found)


def _either(pieces: list[str], random: Random) -> str:
    """Reads up to the end of a group, taking pieces from the end of the list."""
    options: list[list[str]] = [[]]
    while pieces and (piece := pieces.pop()) != ")":
        parts = options[-1]
        if piece == "|":
            options.append([])
        elif piece.startswith("("):
            inner = _either(pieces, random)
            parts.append("" if piece.endswith("!") else inner)
        elif parts and (repeat := _REPEAT.match(piece)):
            least = min(int(repeat[1] or piece[0] == "+"), _MOST_REPEATS)
            parts[-1] *= least or random.randint(0, 1)
        else:
            parts.append(_character(piece))
    return "".join(random.choice(options))[:_LONGEST]


def _character(piece: str) -> str:
    if piece in _EMPTY:
        return ""
    if len(piece) == 1:
        return " " if piece == "." else piece
    codes = re.findall(r"\\(?:u\{?|x)([0-9a-fA-F]{2,5})", piece)
    named = piece[1:] if piece[0] == "[" and "\\" not in piece and "^" not in piece else ""
    candidates = named + "".join(chr(int(code, 16)) for code in codes) + _COMMON + piece
    alone = as_pattern(f"/{piece}/u")
    return next((c for c in candidates if alone and c.isprintable() and alone.search(c)), " ")
