"""Finding where each bracket directive starts and ends in text that is still arriving."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..spec.effects import Effect, Refusal, Stage
from ..spec.world import World
from .clauses import read_directive
from .heads import UNDECIDED, Head, Heads
from .prose import GAP
from .stream import Stream, Waiting

_OPENERS, _CLOSERS = "[【［", "]】］"
_QUOTES = {'"': '"', "“": '”"', "'": "'", "‘": "’'", "「": "」"}

_BRACKET_OR_BREAK = re.compile(r"[\[【［\]】］\n]")
_MARK = re.compile(r"""[\[【［\]】］{}()（）"“'‘「,;|，；\n]""")
_IN_STRING = {quote: re.compile(rf"[{ends}\\\]】］\n]") for quote, ends in _QUOTES.items()}
_NOT_SPACE = re.compile(r"\S")
_ADDRESS = re.compile(r"(?:\([!-'*-~]{0,40})?")
_LINK = re.compile(r"\((?:[A-Za-z/#.][!-'*-~]*\)|[a-z]+://|[A-Za-z/#.][!-'*-~]{39})")


class Brackets(Stream):
    """The part of a scan that reads `[target: operation value]`."""

    def __init__(self, world: World, heads: Heads) -> None:
        super().__init__()
        self._world = world
        self._heads = heads
        # How far a search for each kind of closing quote has failed, so that none is repeated.
        self._stray_until: dict[str, int] = {}

    def _note(self, effects: Iterable[Effect]) -> None:
        self.effects += (
            replace(e, at=self._length) if isinstance(e, Stage) else e for e in effects
        )

    def _directive(self, start: int, head: Head) -> Waiting[int]:
        end, closed, commas = yield from self._extent(head.end)
        source = self._text[start:end].replace(GAP, "").rstrip()
        if closed and (yield from self._is_link(end)):
            self._pass(source)
            return end
        self._pass(GAP)
        if closed:
            edges = zip([head.end, *commas], [*commas, end - 1], strict=True)
            pieces = [self._text[left:right].replace(GAP, "") for left, right in edges]
            self._note(read_directive(self._world, self._heads, head, pieces, source))
        elif (yield from self._find(_NOT_SPACE, end)) == len(self._text):
            self.effects.append(Refusal(source, "cut-off", "the reply ended before its closing ]"))
        else:
            self.effects.append(Refusal(source, "malformed", "it has no closing ]"))
        return end

    def _extent(self, at: int) -> Waiting[tuple[int, bool, list[int]]]:
        """Where the directive ends, whether a bracket closes it, and its outermost commas."""
        nested: list[str] = []
        commas: list[int] = []
        in_remark, runs_until = False, 0
        while (at := (yield from self._find(_MARK, at))) < len(self._text):
            mark, after = self._text[at], at + 1
            if mark in _QUOTES:
                after = yield from self._past_string(at)
            elif mark in _CLOSERS:
                # A brace left open is a mistake in the value; the directive still ends here.
                if not nested or nested.pop() == "{":
                    return after, True, commas
            elif mark in _OPENERS:
                head = yield from self._head(at)
                if head and (head.path or head.tag):
                    break
                nested.append("[")
            elif mark == "{":
                nested.append(mark)
            elif mark == "}":
                while nested and nested.pop() != "{":
                    pass
            elif mark in "()（）":
                in_remark = mark in "(（"
            else:
                if mark == "\n" and at >= runs_until:
                    runs_until = yield from self._runs_on(at, bool(nested))
                    if runs_until == at:
                        break
                if not nested and not in_remark:
                    commas.append(at)
            at = after
        return at, False, commas

    def _runs_on(self, at: int, in_json: bool) -> Waiting[int]:
        """How far a directive is sure to go on past a line break: `at` if it ends there."""
        ahead = yield from self._find(_NOT_SPACE, at)
        first, space = self._text[ahead : ahead + 1], self._text[at:ahead]
        if not first or first in _CLOSERS + "{}":
            return ahead
        if space.count("\n") > 1:
            return ahead if in_json and not space.endswith("\n") else at
        if in_json or self._text[at - 1] in ",:":
            return ahead
        # Otherwise only if the paragraph has a closing bracket that nothing else opened.
        end = yield from self._find(_BRACKET_OR_BREAK, ahead)
        while (mark := self._text[end : end + 1]) == "\n":
            if (yield from self._peek(end + 1)) == "\n":
                return at
            end = yield from self._find(_BRACKET_OR_BREAK, end + 1)
        return end if mark and mark in _CLOSERS else at

    def _past_string(self, start: int) -> Waiting[int]:
        """The end of the string that opens here. A stray quote must not swallow the story."""
        quote, before = self._text[start], self._text[start - 1]
        if start < self._stray_until.get(quote, 0) or (before.isalnum() and quote in "'‘"):
            return start + 1
        at, holds_bracket = start + 1, False
        while (at := (yield from self._find(_IN_STRING[quote], at))) < len(self._text):
            mark, following = self._text[at], (yield from self._peek(at + 1))
            if mark == "\\":
                at += len(following)
            elif mark in _CLOSERS:
                holds_bracket = True
            elif mark == "\n":
                if holds_bracket:
                    break
            elif not following.isalnum():
                return at + 1
            elif quote not in "'‘":
                if holds_bracket:
                    break
                return at + 1
            at += 1
        self._stray_until[quote] = at
        return start + 1

    def _is_link(self, at: int) -> Waiting[bool]:
        while (found := _ADDRESS.match(self._text, at)) and not self._has(found.end()):
            yield
        return bool(found and _LINK.match(self._text, at, found.end() + 1))

    def _head(self, opener: int) -> Waiting[Head | None]:
        while (head := self._heads.read(self._text, opener + 1, self._complete)) is UNDECIDED:
            yield
        return head
