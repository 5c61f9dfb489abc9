"""A file's data, and the way back from any part of it to its line."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from json import JSONDecodeError
from typing import Any

from ..problems import LoadError, Place, Problem
from .builder import Spot
from .jsontext import explain_json, join_lines, parse_json, places, strict_json
from .limits import MAX_ENTRIES, too_many_entries
from .prose import end_of_text, misread, quote, why_misread
from .syntax import parse_yaml
from .text import decode, not_encoded

_MOST_AROUND = 1000
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Document:
    file: str
    data: Any
    # What was noticed while reading. A line that had to be corrected is read as corrected.
    problems: Sequence[Problem] = ()
    _json: str = field(default="", repr=False)
    _lines: Sequence[str] = field(default=(), repr=False)
    _spots: Mapping[int, Mapping[Any, Spot]] = field(default_factory=dict, repr=False)

    @property
    def is_json(self) -> bool:
        return bool(self._json)

    def line(self, place: Place) -> int:
        """The line of a place, or of the nearest thing around it that the file holds."""
        steps = list(self._steps(place))
        if self._json:
            return self._json_lines.get(tuple(key for _, key in steps), 1)
        return self._spots[id(steps[-1][0])][steps[-1][1]].key_line + 1 if steps else 1

    def locate(self, problems: Iterable[Problem]) -> list[Problem]:
        """The problems of reading and these, each with its file and line, in the file's order."""
        # What else is wrong with a misread line is most likely the same slip again.
        slips = {p.line for p in self.problems if (p.code, p.severity) == ("needs-quotes", "error")}
        placed = (replace(p, line=self.line(p.at)) if p.at else p for p in problems)
        found = [*self.problems, *(p for p in placed if p.line not in slips or not p.at)]
        unique = {(p.line, p.code, p.message): replace(p, file=self.file) for p in found}
        return sorted(unique.values(), key=lambda problem: problem.line)

    def as_prose(self, place: Place) -> Problem | None:
        """The correction for a list or mapping at this place, if it could be one line of text."""
        steps = list(self._steps(place))
        if self._json or not steps:
            return None
        holder, key = steps[-1]
        spot, value = self._spots[id(holder)][key], holder[key]
        line = self._lines[spot.line] if isinstance(value, list | dict) else ""
        end = spot.end or end_of_text(line, spot.start)
        text = line[spot.start : end]
        # Each correction repeats its line, which may hold thousands of values.
        if len(line) - len(text) > _MOST_AROUND:
            return None
        one_pair = isinstance(value, dict) and len(value) == 1 and not text.startswith(("*", "&"))
        if not (text.startswith(("[", "{")) and spot.end) and not one_pair:
            return None
        if one_pair and not spot.end and isinstance(value[next(iter(value))], list | dict):
            return None
        return misread(
            why_misread(text), line[: spot.start] + quote(text) + line[end:], spot.line + 1
        )

    def nulls(self) -> Iterator[tuple[Place, Any, str]]:
        """Each place where the word `null` is written, with its holder and its spelling."""
        if not any("null" in line.lower() for line in self._lines):
            return
        waiting: list[tuple[Place, Any]] = [((), self.data)]
        seen: set[int] = set()
        while waiting:
            place, holder = waiting.pop()
            if not isinstance(holder, list | dict) or id(holder) in seen:
                continue
            seen.add(id(holder))
            for key, spot in self._spots[id(holder)].items():
                if holder[key] is not None:
                    waiting.append(((*place, key), holder[key]))
                elif spot.end == spot.start + len("null"):
                    yield (*place, key), holder, self._lines[spot.line][spot.start : spot.end]

    def _steps(self, place: Place) -> Iterator[tuple[Any, str | int]]:
        here = self.data
        for key in place:
            if isinstance(here, list) and isinstance(key, str):
                # Other engines list what a world keeps by id.
                key = self._positions(here).get(key, len(here))
            if isinstance(here, dict) and key == 0:
                continue  # One item may be written without its list.
            if isinstance(here, dict) and key not in here:
                key = self._spellings(here).get(str(key).lower(), key)
            held = range(len(here)) if isinstance(here, list) else here
            if not isinstance(here, list | dict) or key not in held:
                return
            yield here, key
            here = here[key]  # type: ignore[index]

    def _positions(self, items: list[Any]) -> dict[str, int]:
        if id(items) not in self._ids:
            mappings = ((n, item) for n, item in enumerate(items) if isinstance(item, dict))
            self._ids[id(items)] = {str(item.get("id")): n for n, item in mappings}
        return self._ids[id(items)]

    def _spellings(self, mapping: dict[str, Any]) -> dict[str, str]:
        """A key in another letter case is read, or checked, as if it were right."""
        if id(mapping) not in self._ids:
            self._ids[id(mapping)] = {key.lower(): key for key in mapping}
        return self._ids[id(mapping)]

    @cached_property
    def _ids(self) -> dict[int, dict[str, Any]]:
        return {}

    @cached_property
    def _json_lines(self) -> dict[Place, int]:
        # Most exports are one long line.
        return dict(places(self._json)) if "\n" in self._json.rstrip() else {}


def read_document(data: bytes, file: str) -> Document:
    """Reads as far as it can, so that later problems are found too."""
    try:
        text = decode(data, file)
    except LoadError as error:
        if error.problems[0].code != "bad-encoding":
            raise
        # Stray bytes cost a chat their line. A whole message in another encoding is no damage.
        if document := _json_lines(data.decode("utf-8-sig", "surrogateescape"), file):
            return document
        raise
    if text.lstrip().startswith(("{", "[", "//", "/*")):
        try:
            return Document(file, *parse_json(text, file), text)
        except JSONDecodeError:
            pass
    if document := _json_lines(text, file):
        return document
    if _meant_as_json(text, file):
        text = strict_json(text)
        try:
            return Document(file, *parse_json(text, file), text)
        except JSONDecodeError as error:
            raise explain_json(error, file) from None
    built, lines = parse_yaml(text, file)
    return Document(file, built.data, built.problems, "", lines, built.spots)


def _meant_as_json(text: str, file: str) -> bool:
    if file.lower().endswith((".json", ".jsonl", ".png")):
        return text.lstrip().startswith(("{", "[", "//", "/*"))
    if file.lower().endswith((".yaml", ".yml")):
        return False
    return bool(re.match(r'[\s\[]*\{\s*"', strict_json(text[:4096])))


def _json_lines(text: str, file: str) -> Document | None:
    joined, damaged = join_lines(text, file)
    if not joined:
        return None
    if stray := _UNDECODED.search(joined):
        raise not_encoded("utf-8", file, joined.count("\n", 0, stray.start()) + 1)
    data, problems = parse_json(joined, file)
    for line in damaged:
        message = f"Line {line} is damaged or cut off, and is left out."
        problems.append(Problem("repaired", message, "", "warning", line=line))
    return Document(file, data, problems, joined)


def read_yaml(data: bytes, file: str) -> Document:
    """Reads YAML or JSON. Raises `LoadError` if any of it is misread."""
    document = read_document(data, file)
    return replace(document, problems=refuse_errors(document.locate(())))


def refuse_errors(problems: Sequence[Problem]) -> tuple[Problem, ...]:
    """The warnings, if there is nothing worse."""
    if any(problem.severity == "error" for problem in problems):
        raise LoadError(problems)
    return tuple(problems)


def as_warnings(problems: list[Problem]) -> list[Problem]:
    return [replace(problem, severity="warning") for problem in problems]


def limit_entries(data: Any, document: Document, at: Place = ()) -> None:
    """Wherever a world, a card or a lorebook keeps them."""
    if not isinstance(data, dict):
        return
    if isinstance(entries := data.get("entries"), dict | list) and len(entries) > MAX_ENTRIES:
        raise too_many_entries(document.file, document.line((*at, "entries")))
    for key in ("data", "character_book", "schema", "world"):
        limit_entries(data.get(key), document, (*at, key))
