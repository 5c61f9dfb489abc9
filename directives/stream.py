"""Reading text that is still arriving.

A scan is a generator that yields when it runs out of text, so it reads like a scan of a whole
reply and no part is read again for each chunk.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import TypeVar

import regex

from ..spec.effects import Effect

T = TypeVar("T")
Waiting = Generator[None, None, T]

_JSON_MARK = re.compile(r'[\[\]{}"\\\n]')
_PROSE_AGAIN = regex.compile(r'\n(?:```|\n[^\s\[\]{}"])')


class Stream(ABC):
    def __init__(self) -> None:
        self.effects: list[Effect] = []
        # All that has come was passed on, and so will be whatever has no mark in it.
        self.is_passing = False
        self._text = ""
        self._complete = False
        self._passed: list[str] = []
        self._length = 0
        self._scanner = self._scan()

    def feed(self, text: str, last: bool = False) -> str:
        """The text that is now sure to stay."""
        # Python extends a string in place only while one local name holds it. Otherwise each
        # chunk would copy all that came before.
        so_far, self._text = self._text, ""
        so_far += text
        self._text = so_far
        self._complete = last
        next(self._scanner)
        passed = "".join(self._passed)
        self._passed.clear()
        return passed

    @abstractmethod
    def _scan(self) -> Waiting[None]:
        """Fills `_passed` and `effects`, and never returns."""

    def _pass(self, text: str) -> None:
        self._passed.append(text)
        self._length += len(text)

    def _pass_until(self, mark: re.Pattern[str], at: int) -> Waiting[int]:
        """Pass text on as it comes, up to the next such character. It may never come."""
        while not (found := mark.search(self._text, at)):
            self._pass(self._text[at:])
            at, self.is_passing = len(self._text), True
            yield
            self.is_passing = False
        self._pass(self._text[at : found.start()])
        return found.start()

    def _find(self, mark: re.Pattern[str], at: int, longest: int = 1) -> Waiting[int]:
        """Where the next such mark is, or the reply's end."""
        while not (found := mark.search(self._text, at)):
            if self._complete:
                return len(self._text)
            at = max(at, len(self._text) - longest + 1)
            yield
        return found.start()

    def _match(self, pattern: regex.Pattern[str], at: int) -> Waiting[regex.Match[str] | None]:
        """The pattern must be short, and more text must never make a match of it longer."""
        while (
            found := pattern.match(self._text, at, partial=not self._complete)
        ) and found.partial:
            yield
        return found

    def _json_end(self, at: int, depth: int = 0) -> Waiting[tuple[int, bool]]:
        """Where a JSON string, list or object ends, and whether it was closed."""
        in_string = False
        while (at := (yield from self._find(_JSON_MARK, at))) < len(self._text):
            mark = self._text[at]
            if mark == "\n" and (yield from self._match(_PROSE_AGAIN, at)):
                break
            if mark == "\\":
                at += len((yield from self._peek(at + 1)))
            elif mark == '"':
                in_string = not in_string
            elif not in_string:
                depth += (mark in "[{") - (mark in "]}")
            at += 1
            if depth <= 0 and not in_string:
                return at, True
        return at, False

    def _peek(self, at: int) -> Waiting[str]:
        while not self._has(at):
            yield
        return self._text[at : at + 1]

    def _has(self, at: int) -> bool:
        return at < len(self._text) or self._complete
