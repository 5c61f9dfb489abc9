"""From YAML's events to plain data, leaving each unquoted scalar for the models to type."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import yaml

from ..problems import Problem, did_you_mean
from ..values import MAX_NESTING, Plain, whole
from .limits import (
    MAX_ENTRIES,
    MAX_TEXT_BYTES,
    MAX_VALUES,
    refusal,
    too_deep,
    too_many_entries,
    too_many_values,
    too_much_text,
)
from .prose import (
    CURLY,
    cut_by_comment,
    end_of_text,
    in_curly_quotes,
    misread,
    quote,
    straightened,
    why_misread,
)

# What a value adds to the expanded text beyond its own characters: key, indent and line end.
_OVERHEAD = 16
_LONGEST_KEY = 200
_COMMENT_NEXT = re.compile(r"\s*#")
_COLON_NEXT = re.compile(r"\s*:")
_NUMBERS = ("tag:yaml.org,2002:int", "tag:yaml.org,2002:float")
_NUMBER = re.compile(r"-?([0-9]{1,300}(\.[0-9]+)?(e[+-]?[0-9]+)?|inf)|nan")
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))


class Spot(NamedTuple):
    """Where a value is written. All count from 0; `end` is None if it is not closed on its line."""

    key_line: int
    line: int
    start: int
    end: int | None


class _Anchored(NamedTuple):
    value: Any
    size: int
    height: int


@dataclass(slots=True)
class _Open:
    """A list or a mapping whose end has not been read yet."""

    value: Any
    event: Any
    size_before: int
    height: int = 0
    key: Any = None
    spots: dict[Any, Spot] = field(default_factory=dict)
    merged: list[Any] = field(default_factory=list)
    # The sections that are written more than once.
    joined: dict[str, Any] = field(default_factory=dict)
    # The last unquoted text in it, which a stray comma may have cut short.
    last_text: Spot | None = None


class Builder:
    """Works on events, and not on PyYAML's nodes, to refuse deep or vast files before they cost."""

    def __init__(self, lines: list[str], file: str) -> None:
        self.data: Any = None
        # For each list and mapping, by its `id`, where its parts are written.
        self.spots: dict[int, dict[Any, Spot]] = {}
        self.problems: list[Problem] = []
        self._lines = lines
        self._file = file
        self._open: list[_Open] = []
        self._anchors: dict[str, _Anchored] = {}
        self._size = self._values = 0
        self._ends: dict[int, int] = {}
        self._curled: set[int] = set()
        self._repeated = sum(map(len, lines))
        self._slips: dict[int, tuple[str, bool, dict[int, int]]] = {}

    def build(self, events: Iterable[Any]) -> "Builder":
        for event in events:
            kind = type(event)
            if kind is yaml.ScalarEvent:
                self._scalar(event)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                if len(self._open) >= MAX_NESTING:
                    raise too_deep(self._file, event.start_mark.line + 1)
                empty = {} if kind is yaml.MappingStartEvent else []
                self._open.append(_Open(empty, event, self._size))
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                self._close(event)
            elif kind is yaml.AliasEvent:
                self._alias(event)
        self.problems += [self._corrected(line) for line in self._slips.keys() - self._curled]
        self.problems += [straightened(self._lines[line], line + 1) for line in self._curled]
        return self

    def _scalar(self, event: Any) -> None:
        text: str = event.value
        if event.style:
            value = whole(text) if event.style == '"' else text
        elif event.tag == "tag:yaml.org,2002:str":
            value = text
        elif event.tag in _NUMBERS and _NUMBER.fullmatch(text):
            # The way to write a number that has too many digits to be taken for one.
            value = int(text) if text.lstrip("-").isdigit() else float(text)
        else:
            value = None if text in _NULLS else Plain(text)
        if event.tag and not event.tag.startswith("tag:yaml.org"):
            self._slip_to_end(event.start_mark.line, event.start_mark.column, why_misread("!"))
        elif not event.style and self._open:
            self._look_for_comment(event)
            if text[:1] in CURLY:
                self._look_at_quotes(event)
        self._size += len(text) + _OVERHEAD
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value, len(text) + _OVERHEAD, 0)
        self._add(value, event, event, 0)

    def _look_for_comment(self, event: Any) -> None:
        mark = event.end_mark
        line = self._lines[mark.line] if mark.line < len(self._lines) else ""
        if mark.column == len(line) or not _COMMENT_NEXT.match(line, mark.column):
            return
        key = getattr(self._open[-1].key, "value", "")
        sure = cut_by_comment(key, event.value, line[mark.column :])
        if sure is not None:
            start = event.start_mark.column if event.start_mark.line == mark.line else 0
            start += len(line[start:]) - len(line[start:].lstrip())
            why = "YAML reads ' #' as the start of a comment, so the rest of this line is lost."
            end = end_of_text(line, line.index("#", mark.column))
            self._slip(mark.line, start, end, why, sure)

    def _look_at_quotes(self, event: Any) -> None:
        holder, line = self._open[-1], event.start_mark.line
        if in_curly_quotes(getattr(holder.key, "value", ""), event.value, holder.event.flow_style):
            self._curled.add(line)

    def _alias(self, event: Any) -> None:
        mark = event.start_mark
        if (anchored := self._anchors.get(event.anchor)) is None:
            merging = bool(self._open) and getattr(self._open[-1].key, "value", "") == "<<"
            hint = did_you_mean(event.anchor, islice(reversed(self._anchors), 20))
            if hint or merging:
                hint = hint or f"Put `&{event.anchor}` before the mapping that it stands for."
                message = f"No anchor called '{event.anchor}' ends above this line."
                self.problems.append(Problem("unknown-anchor", message, hint, line=mark.line + 1))
            else:
                self._slip(mark.line, mark.column, event.end_mark.column, why_misread("*"))
            self._add([] if merging else f"*{event.anchor}", event, event, 0)
            return
        self._size += anchored.size
        self._repeated += anchored.size
        if self._repeated > MAX_TEXT_BYTES:
            raise too_much_text(self._file, mark.line + 1)
        if len(self._open) + anchored.height > MAX_NESTING:
            raise too_deep(self._file, mark.line + 1)
        self._add(anchored.value, event, event, anchored.height)

    def _close(self, end: Any) -> None:
        done = self._open.pop()
        self.spots[id(done.value)] = done.spots
        for mapping in done.merged:
            self._merge(done.value, mapping)
        self._size += _OVERHEAD
        value, start = done.value, done.event.start_mark
        if done.event.flow_style and self._lines[start.line].startswith("{{", start.column):
            value = self._macro(start, end.end_mark)
        if done.event.anchor:
            size = self._size - done.size_before
            self._anchors[done.event.anchor] = _Anchored(value, size, done.height + 1)
        self._add(value, done.event, end, done.height + 1)

    def _merge(self, into: dict[str, Any], mapping: dict[str, Any]) -> None:
        for key in [key for key in mapping if key not in into]:
            into[key], self.spots[id(into)][key] = mapping[key], self.spots[id(mapping)][key]

    def _macro(self, start: Any, end: Any) -> str:
        """`{{user}}` is a mapping whose key is a mapping, which nobody means."""
        line = self._lines[start.line]
        stop = end.column if end.line == start.line else len(line)
        self._slip(start.line, start.column, stop, why_misread("{{"))
        return line[start.column : stop]

    def _add(self, value: Any, first: Any, last: Any, height: int) -> None:
        start, end = first.start_mark, last.end_mark
        if not self._open:
            if self.data is not None and value is not None:
                hint = "Remove the `---` above it, or move what follows to a file of its own."
                message = "A second document starts here."
                raise refusal("bad-yaml", message, hint, self._file, start.line + 1)
            self.data = self.data if value is None else value
            return
        holder = self._open[-1]
        if height > holder.height:
            holder.height = height
        is_list = type(holder.value) is list
        if not is_list and holder.key is None:
            holder.key = first if type(first) is yaml.ScalarEvent else self._odd_key(value, first)
            return
        key_line = start.line if is_list else holder.key.start_mark.line
        spot = Spot(
            key_line, start.line, start.column, end.column if end.line == start.line else None
        )
        self._values += 1
        if self._values > MAX_VALUES:
            raise too_many_values(self._file, start.line + 1)
        if len(holder.value) == MAX_ENTRIES and len(self._open) == 2:
            self._limit_entries()
        if is_list:
            holder.spots[len(holder.value)] = spot
            holder.value.append(value)
        else:
            self._pair(holder, value, spot)

    def _limit_entries(self) -> None:
        """Before millions of them have been read."""
        if (key := self._open[0].key) and key.value == "entries":
            raise too_many_entries(self._file, key.start_mark.line + 1)

    def _odd_key(self, value: Any, event: Any) -> Any:
        mark = event.start_mark
        if not isinstance(value, str) or value.startswith("{{"):
            line = self._lines[mark.line]
            value = line[mark.column : mark.column + _LONGEST_KEY]
            if not line.endswith("{", 0, mark.column):
                self._slip_to_end(mark.line, mark.column, why_misread(value))
        return yaml.ScalarEvent(None, None, (False, True), value, mark, event.end_mark, '"')

    def _pair(self, holder: _Open, value: Any, spot: Spot) -> None:
        event, holder.key = holder.key, None
        key = whole(event.value) if event.style else event.value
        if value is None and holder.event.flow_style and self._after_comma(holder, event):
            return
        holder.last_text = spot if type(value) is Plain else None
        if key == "<<" and not event.style:
            mappings = value if isinstance(value, list) else [value]
            if all(isinstance(mapping, dict) for mapping in mappings):
                holder.merged += mappings
            else:
                message, hint = "`<<` can only merge a mapping.", "Write `<<: *anchor`."
                self.problems.append(Problem("bad-yaml", message, hint, line=spot.key_line + 1))
        elif key in holder.value:
            if isinstance(value, dict) and isinstance(first := holder.value[key], dict):
                # Both halves of a repeated section count, or all in the second would be unknown.
                if key not in holder.joined:
                    # The first may have an anchor, whose other uses must stay as they are.
                    holder.value[key] = holder.joined[key] = dict(first)
                    self.spots[id(holder.value[key])] = dict(self.spots[id(first)])
                self._merge(holder.value[key], value)
            self.problems.append(duplicate(key, holder.spots[key].key_line + 1, spot.key_line + 1))
        else:
            holder.value[key], holder.spots[key] = value, spot

    def _after_comma(self, holder: _Open, key: Any) -> bool:
        """In `{label: Pay, then go}`, the words after the comma became a key with no colon."""
        text, mark = holder.last_text, key.end_mark
        if text is None or text.line != mark.line or re.match(r"\w+:\S", key.value):
            return False
        if _COLON_NEXT.match(self._lines[mark.line], mark.column):
            return False
        why = "Inside braces, a comma ends the text, so what follows it is lost."
        self._slip(mark.line, text.start, mark.column, why)
        return True

    def _slip_to_end(self, line: int, start: int, why: str) -> None:
        if line not in self._ends:
            self._ends[line] = end_of_text(self._lines[line], start)
        self._slip(line, start, max(start, self._ends[line]), why)

    def _slip(self, line: int, start: int, end: int, why: str, sure: bool = True) -> None:
        spans = self._slips.setdefault(line, (why, sure, {}))[2]
        spans[start] = max(end, spans.get(start, 0))

    def _corrected(self, number: int) -> Problem:
        why, sure, spans = self._slips[number]
        line, corrected, done = self._lines[number], list[str](), 0
        for start, end in sorted(spans.items()):
            if start >= done:
                corrected += line[done:start], quote(line[start:end])
                done = end
        return misread(why, "".join(corrected) + line[done:], number + 1, sure=sure)


def duplicate(key: str, first: int, second: int) -> Problem:
    message = f"The key '{key}' is written twice, on lines {first} and {second}."
    return Problem("duplicate-key", message, "Rename one, or join the two.", line=second)
