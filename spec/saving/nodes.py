"""Where each part of a YAML text is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import yaml

from ..loading.prose import Parser

_BREAK = re.compile("(?<=[\n\x85\u2028\u2029])")
# What may stand before a `-`, a `:` or a bracket: space, comments, an anchor and a tag.
_BETWEEN = re.compile(r"(?:\s|#.*|[&!]\S*)*+")


@dataclass(slots=True)
class Node:
    start: int
    end: int
    # A scalar's quote, `|` or `>`; `*` for an alias; `flow` or `block` for a list or a mapping.
    style: str
    text: str = ""
    members: list["Member"] = field(default_factory=list)
    holds: type | None = None


@dataclass(slots=True)
class Member:
    """A key with its value, or an item. `mark` is just after its `:` or `-`."""

    key: Node | None
    value: Node
    start: int
    mark: int


def root_of(text: str) -> Node | None:
    """Raises `yaml.YAMLError`."""
    return _Reader(text).root()


def skip(text: str, at: int) -> int:
    found = _BETWEEN.match(text, at)
    return found.end() if found else at


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *accumulate(map(len, _BREAK.split(text)))]
        self._events: Iterator[Any] = yaml.parse(text, Parser)

    def root(self) -> Node | None:
        firsts = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        return next((node for node in map(self._node, firsts) if node.holds), None)

    def _at(self, mark: Any) -> int:
        return self._starts[mark.line] + mark.column

    def _node(self, event: Any) -> Node:
        start, end = self._at(event.start_mark), self._at(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            return Node(start, end, "*")
        if isinstance(event, yaml.ScalarEvent):
            if event.style in ("|", ">"):
                # Blank lines after it are its own only if it keeps them.
                keeps = event.value.endswith("\n\n")
                end = end - 1 if keeps else start + len(self._text[start:end].rstrip(" \n"))
            return Node(start, end, event.style or "", event.value)
        is_list = isinstance(event, yaml.SequenceStartEvent)
        node = Node(start, start, "flow" if event.flow_style else "block")
        node.holds = list if is_list else dict
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            first = self._node(event)
            node.members.append(self._item(node, first) if is_list else self._pair(node, first))
            node.end = node.members[-1].value.end
        if node.style == "flow":
            node.end = max(node.end, self._at(event.end_mark))
        return node

    def _item(self, holder: Node, value: Node) -> Member:
        if holder.style == "flow":
            return Member(None, value, value.start, value.start)
        dash = skip(self._text, holder.end)
        return Member(None, value, dash, dash + 1)

    def _pair(self, holder: Node, key: Node) -> Member:
        value = self._node(next(self._events))
        before = skip(self._text, holder.end)
        start = before if self._text.startswith("? ", before) else key.start
        colon = skip(self._text, key.end)
        mark = colon + 1 if self._text.startswith(":", colon) else key.end
        if value.start == value.end:
            value.start = value.end = mark
        return Member(key, value, start, mark)
