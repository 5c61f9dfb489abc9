"""A world's regular expressions. They are written as in JavaScript, and run under a time limit."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from time import monotonic, thread_time
from typing import Any

from .problems import FormatError
from .source import Source
from .values import BadValueError

TIME_LIMIT = 0.05
_A_MOMENT = 0.002
_SLOW_FOR = 600
# The engine copies out what must repeat, so nested repeats could take all the memory there is.
_MOST_COPIES = 10_000
# It also prepares a run of plain characters in cubic time, whatever the time limit. This
# matches nothing, and breaks such a run.
_BREAK, _LONGEST_RUN = "(?:x{0})", 100

_SLASHED = re.compile(r"/(.+)/([dgimsuvy]*)", re.DOTALL)
_ESCAPE = r"\\(?:u\{\w+\}|k<\w+>|[pP]\{\w+(?:=\w+)?\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[0-9]{1,3}|.)"
_PIECE = re.compile(
    rf"""(?P<repeat>(?:[*+?]|\{{(?P<least>[0-9]+)(?P<more>,[0-9]*)?\}})[?+]?)
       | (?P<opens>\((?:\?(?:P?<\w+>|<?[=!]|>|[ims-]*:)|(?![?*])))
       | (?P<members>\[\^?+(?:\\.|[^\]\\])*+\]?)
       | \(\?[ims]+\)(?![*+?{{]) | \(\?P=\w+\) | (?P<foreign>\([?*].?) | {_ESCAPE} | .""",
    re.DOTALL | re.VERBOSE,
)
_MEMBER = re.compile(rf"-?\\[dswDSW]-?|{_ESCAPE}|.", re.DOTALL)
_CLASSES = {r"\w": "A-Za-z0-9_", r"\d": "0-9"}
_OUTSIDE = {
    **{escape: f"[{members}]" for escape, members in _CLASSES.items()},
    **{escape.upper(): f"[^{members}]" for escape, members in _CLASSES.items()},
    r"\b": r"(?a:\b)",
    r"\B": r"(?a:\B)",
    "[^]": r"[\s\S]",
    "[]": "(?!)",
    "{": r"\{",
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

    if _copies(body) > _MOST_COPIES:
        message = f"The pattern {body[:80]} must repeat more than {_MOST_COPIES:,} characters."
        raise FormatError("bad-pattern", message, "Use `*` in place of counts and nested `+`.")
    options = {"i": regex.IGNORECASE, "m": regex.MULTILINE, "s": regex.DOTALL}
    try:
        return regex.compile(
            "".join(_translated(body, flags)), sum(options.get(f, 0) for f in set(flags))
        )
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        message = f"The pattern {body[:80]} cannot be read: {getattr(error, 'msg', error)}."
        raise FormatError("bad-pattern", message, "Write it as in JavaScript.") from None


def _copies(body: str) -> int:
    """How many characters its repeats add, counted only a little way past the limit."""
    opened: list[int] = []
    size = last = copies = 0
    for piece in _PIECE.finditer(body):
        if piece["repeat"]:
            least = int((piece["least"] or "0")[:9]) or piece[0][0] == "+"
            is_exact = piece["least"] and not piece["more"]
            added = last * max(least - bool(is_exact), 0)
            size, last, copies = size + added, 0, copies + added
            if copies > _MOST_COPIES:
                break
        elif piece["opens"]:
            opened.append(size)
        elif piece[0] == ")" and opened:
            size += 1
            last = size - opened.pop()
        else:
            last = len(piece[0])
            size += last
    return copies


def _translated(body: str, flags: str) -> Iterator[str]:
    """JavaScript's `\\w`, `\\d` and `\\b` are ASCII, and its `$` is the very end."""
    run = 0
    for found in _PIECE.finditer(body):
        piece, run = found[0], run + 1
        if found["foreign"]:
            raise ValueError(f"no group begins with {piece}")
        if run > _LONGEST_RUN and not found["repeat"]:
            yield _BREAK
            run = 0
        if piece in _OUTSIDE:
            yield _OUTSIDE[piece]
        elif found["members"]:
            yield "["
            yield from map(_member, _MEMBER.findall(piece, 1))
        else:
            yield r"\Z" if piece == "$" and "m" not in flags else _escape(piece)


def _member(member: str) -> str:
    """Of a class in brackets. A hyphen beside `\\w` or the like makes no range."""
    if (inner := member.strip("-")) and inner.lower() in (r"\d", r"\s", r"\w"):
        return member.replace("-", r"\-").replace(inner, _CLASSES.get(inner, inner))
    return r"\[" if member == "[" else _escape(member)


def _escape(piece: str) -> str:
    if piece.startswith(r"\u{"):
        return re.escape(chr(int(piece[3:-1], 16)))
    if piece.startswith(r"\k<"):
        return f"(?P={piece[3:-1]})"
    is_letter = len(piece) == 2 and piece[0] == "\\" and piece[1].isalpha()
    return piece[1] if is_letter and piece[1] not in "bBdDsSwWfnrtvxu" else piece
