"""Last paragraphs that only give text variables their values: `place: the inn`."""

import re

from ..spec.effects import Write
from ..spec.values import Plain
from ..spec.world import World

_MARKS = " \t*#-"
_ENTRY = re.compile(r"[ \t*#-]*+(?P<id>[^:：*\n]{1,80}+)\**+(?:[:：](?:\*\*)?(?P<value>.*)|\s*\Z)")
_LONGEST_START = 100


class Footer:
    """Is given the prose so far, and holds back what may turn out to be such paragraphs."""

    def __init__(self, world: World) -> None:
        # Only an exact id counts: `Mood: grim` and `Ada: Hello` are a story's own words.
        self._ids = world.narrated_texts
        self._values: list[tuple[str, list[str]]] = []
        self._start = self._line = self._seen = 0
        self._in_rows = self._fenced = False
        self._new_paragraph = True

    def feed(self, text: str) -> str:
        while (end := text.find("\n", self._seen)) >= 0:
            self._read(text[self._line : end])
            self._line = self._seen = end + 1
        self._seen = len(text)
        line = text[self._line : self._line + _LONGEST_START]
        begun = line.lstrip(_MARKS)
        may_join = (
            self._in_rows
            or self._entry(line)
            or (self._may_begin() and any(id.startswith(begun.rstrip("* ")) for id in self._ids))
        )
        return text[: self._start if self._values else self._line].rstrip() if may_join else text

    def finish(self, text: str) -> tuple[str, list[Write]]:
        self.feed(text + "\n")
        writes = [
            Write((id,), "set", Plain(value), f"{id}: {value}")
            for id, rows in self._values
            if (value := "\n".join(rows))
        ]
        return text[: self._start].rstrip() if writes else text, writes

    def _read(self, line: str) -> None:
        is_fence = line.lstrip().startswith(("```", "~~~"))
        if entry := self._entry(line):
            self._start = self._start if self._values else self._line
            value = (entry["value"] or "").strip()
            self._values.append((entry["id"].strip(), [value] if value else []))
            self._in_rows = not value
        elif not line.strip():
            self._in_rows = False
        elif self._in_rows and not is_fence:
            self._values[-1][1].append(line.strip())
        else:
            self._values, self._in_rows = [], False
        self._fenced ^= is_fence
        self._new_paragraph = not line.strip()

    def _entry(self, line: str) -> re.Match[str] | None:
        entry = _ENTRY.match(line) if self._may_begin() else None
        return entry if entry and entry["id"].strip() in self._ids else None

    def _may_begin(self) -> bool:
        return not self._fenced and (self._new_paragraph or bool(self._values))
