"""A world's regular expressions. They are written as in JavaScript, and run under a time limit."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from time import monotonic, thread_time
from typing import Any

from .problems import FormatError
from .source import Source
from .values import BadValueError

TIME_LIMIT = 0.05
_A_MOMENT = 0.002
_SLOW_FOR = 600
# The engine unrolls counted repeats, so nested ones could take all the memory there is.
_MOST_REPEATS = 100_000

_SLASHED = re.compile(r"/(.+)/([dgimsuvy]*)", re.DOTALL)
_PIECE = re.compile(r"\\u\{\w+\}|\\k<\w+>|\\[pP]\{\w+(?:=\w+)?\}|\\.|\[\^?\]|.", re.DOTALL)
_CLASSES = {r"\w": "A-Za-z0-9_", r"\d": "0-9"}
_OUTSIDE = {
    **{escape: f"[{members}]" for escape, members in _CLASSES.items()},
    **{escape.upper(): f"[^{members}]" for escape, members in _CLASSES.items()},
    r"\b": r"(?a:\b)",
    r"\B": r"(?a:\B)",
    "[^]": r"[\s\S]",
    "[]": "(?!)",
}


class SlowPatternError(BadValueError):
    def __init__(self, pattern: "Pattern") -> None:
        limit = f"{TIME_LIMIT * 1000:.0f} ms"
        super().__init__(f"the pattern {pattern.source[:80]} passed the limit of {limit}")


class _Patience:
    """The seconds that all slow patterns share, so that many cannot add up to a hang."""

    FULL = 0.5
    _REGAINED_A_SECOND = 0.1

    def __init__(self) -> None:
        self._left, self._at = self.FULL, monotonic()

    def left(self) -> float:
        return min(self.FULL, self._left + (monotonic() - self._at) * self._REGAINED_A_SECOND)

    def spend(self, seconds: float) -> None:
        self._left, self._at = max(self.left() - seconds, -TIME_LIMIT), monotonic()


_patience = _Patience()


class Pattern(Source):
    """`/pattern/flags`, or a pattern alone. Its methods raise `SlowPatternError`."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        slashed = _SLASHED.fullmatch(self.source)
        body, self.flags = slashed.groups() if slashed else (self.source, "")
        self._compiled = _compile(body, self.flags)
        self._slow_until = 0.0

    @property
    def slow(self) -> bool:
        """Whether it has lately passed its limit. It then gets only a moment for each text."""
        return monotonic() < self._slow_until

    def search(self, text: str) -> Any:
        """The first match, or None."""
        return self._limited(lambda limit: self._compiled.search(text, timeout=limit))

    def matches(self, text: str) -> list[Any]:
        return self._limited(lambda limit: list(self._compiled.finditer(text, timeout=limit)))

    def replace(self, text: str, replacement: Callable[[Any], str]) -> str:
        """The first match, or with the `g` flag every one."""
        count = 0 if "g" in self.flags else 1
        return self._limited(
            lambda limit: self._compiled.sub(replacement, text, count, timeout=limit)
        )

    def is_slow_on(self, text: str) -> bool:
        """A trial, which is not held against the pattern in play."""
        try:
            self._compiled.search(text, timeout=TIME_LIMIT)
        except (TimeoutError, MemoryError):
            return True
        return False

    def _limited(self, work: Callable[[float], Any]) -> Any:
        slow, left, began = self.slow, _patience.left(), thread_time()
        if slow and left < _Patience.FULL / 2:
            raise SlowPatternError(self)
        try:
            return work(_A_MOMENT if slow or left <= 0 else TIME_LIMIT)
        except (TimeoutError, MemoryError):
            self._slow_until = monotonic() + _SLOW_FOR
            raise SlowPatternError(self) from None
        finally:
            if (spent := thread_time() - began) > _A_MOMENT / 2:
                _patience.spend(spent)


def is_slashed(keyword: str) -> bool:
    return bool(_SLASHED.fullmatch(keyword.strip()))


@lru_cache(maxsize=4096)
def as_pattern(keyword: str) -> Pattern | None:
    """The pattern that a keyword is. One without slashes, or that cannot be read, is plain text."""
    try:
        return Pattern(keyword.strip()) if is_slashed(keyword) else None
    except FormatError:
        return None


def _compile(body: str, flags: str) -> Any:
    import regex

    counts = [int(count) or 1 for count in re.findall(r"\)\{(\d{1,12})", body)]
    longest = max(map(int, re.findall(r"\{(\d{1,12})", body)), default=1)
    if math.prod(counts) * longest > _MOST_REPEATS:
        message = f"The pattern {body[:80]} repeats more than {_MOST_REPEATS:,} times."
        raise FormatError("bad-pattern", message, "Use `+` or `*` in place of the counts.")
    options = {"i": regex.IGNORECASE, "m": regex.MULTILINE, "s": regex.DOTALL}
    try:
        return regex.compile(_translate(body, flags), sum(options.get(f, 0) for f in set(flags)))
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        message = f"The pattern {body[:80]} cannot be read: {getattr(error, 'msg', error)}."
        raise FormatError("bad-pattern", message, "Write it as in JavaScript.") from None


def _translate(body: str, flags: str) -> str:
    """JavaScript's `\\w`, `\\d` and `\\b` are ASCII, and its `$` is the very end."""
    pieces, in_class = [], False
    for piece in _PIECE.findall(body):
        if piece.startswith(r"\u{"):
            piece = re.escape(chr(int(piece[3:-1], 16)))
        elif piece.startswith(r"\k<"):
            piece = f"(?P={piece[3:-1]})"
        elif len(piece) == 2 and piece[1].isalpha() and piece[1] not in "bBdDsSwWfnrtvxu":
            piece = piece[1]
        elif in_class:
            in_class = not piece.endswith("]") or piece == r"\]"
            piece = _CLASSES.get(piece) or (f"\\{piece}" if piece[0] == "[" else piece)
        elif piece == "$" and "m" not in flags:
            piece = r"\Z"
        else:
            in_class = piece == "["
            piece = _OUTSIDE.get(piece, piece)
        pieces.append(piece)
    return "".join(pieces)
