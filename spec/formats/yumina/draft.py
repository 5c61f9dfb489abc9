"""The native world as it is being written, and what its parts need to know of each other."""

import base64
import hashlib
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote_to_bytes

from ...paths import get, parse_path
from ...values import kind_of
from ..translation import Reader
from .fields import Fields, Json
from .terms import Term, any_of, reference

_HOSTED = re.compile(r"@asset:|(?<![\w/.-])/cdn/")
_DATA = re.compile(r"data:(image|audio|video)/(?:x-)?([\w+.-]+)([^,]*),(.*)", re.DOTALL)
_ENDINGS = {
    **{name: name for name in ("png", "jpg", "webp", "gif", "avif", "mp3", "ogg", "opus")},
    **{name: name for name in ("wav", "flac", "m4a", "aac", "webm", "mp4")},
    **{"jpeg": "jpg", "svg+xml": "svg", "mpeg": "mp3", "wave": "wav"},
}


@dataclass(slots=True)
class Draft:
    # Native parts, by id.
    variables: dict[str, Json] = field(default_factory=dict)
    books: dict[str, Json] = field(default_factory=dict)
    entries: dict[str, Json] = field(default_factory=dict)
    tracks: dict[str, Json] = field(default_factory=dict)
    rules: dict[str, Json] = field(default_factory=dict)
    media: dict[str, Reader] = field(default_factory=dict)
    # Variables' ids by their names, and greetings' numbers by their ids.
    named: dict[str, str] = field(default_factory=dict)
    greetings: dict[str, int] = field(default_factory=dict)
    # Every worldbook's id, and those whose mode lets a rule switch them.
    book_ids: set[str] = field(default_factory=set)
    switchable: set[str] = field(default_factory=set)
    # Rules' ids, each with those of the native rules that it became.
    rule_ids: dict[str, list[str]] = field(default_factory=dict)
    # The events that rules emit, and those that rules wait for.
    emitted: set[str] = field(default_factory=set)
    awaited: set[str] = field(default_factory=set)

    def variable_id(self, name: str) -> str | None:
        return name if name in self.variables else self.named.get(name)

    def variable(self, path: str, by_name: bool = False) -> Term | None:
        """A variable, or a path into a list or object, where Yumina would find one."""
        id = self.variable_id(path) if by_name else path
        if id is not None and id in self.variables:
            return Term(reference(id), kind_of(self.variables[id]["start"]))
        root, *keys = parse_path(path)
        start = self.variables.get(root, {}).get("start")
        if not (keys and all(keys) and isinstance(start, dict | list)):
            return None
        return Term(reference(root, *keys), kind_of(get(start, tuple(keys))), exists=False)

    def built_in(self, name: str, part: Fields) -> str:
        """One of the names that expressions are given, unless a variable hides it."""
        if name in self.variables:
            part.will_not_run(
                f"The variable '{name}' hides Taleloom's own `{name}`, which this world needs.",
                hint="Give the variable another id.",
            )
        return name

    def greeted_by(self, part: Fields) -> str:
        """The test that the story opened with one of the part's `greetingIds`."""
        ids = part.texts("greetingIds")
        if not self.greetings.keys() >= set(ids):
            part.repaired("A greeting that is not in the world is never the active one.")
        numbers = [self.greetings[id] for id in ids if id in self.greetings]
        return any_of(f"{self.built_in('greeting', part)} == {number}" for number in numbers)

    def book(self, part: Fields) -> str:
        """A part in a book that is not there is always active."""
        id = part.text("worldbookId")
        if id == "unplaced":
            self.books.setdefault(id, {"enabled": False})
        elif id not in self.book_ids:
            part.keep("worldbookId")
            return ""
        return id

    def source(self, part: Fields, key: str) -> str:
        """A picture or a sound as a file or an https address; nothing if it is out of reach."""
        link = part.text(key).strip()
        if not link or link.lower().startswith("https://"):
            return link
        if name := self._embed(link):
            return name
        part.keep(key)
        if not note_hosted(part, link):
            message = "A picture or sound is neither at an https address nor readable in the file."
            part.will_not_run(message, key, hint=_HOW_TO_ADD)
        return ""

    def _embed(self, link: str) -> str | None:
        found = _DATA.fullmatch(link)
        if not found or found[2] not in _ENDINGS:
            return None
        content = unquote_to_bytes(found[4])
        try:
            content = base64.b64decode(content + b"==") if "base64" in found[3] else content
        except ValueError:
            return None
        name = f"media/{found[1]}-{hashlib.sha256(content).hexdigest()[:10]}.{_ENDINGS[found[2]]}"
        self.media[name] = lambda: content
        return name


_HOW_TO_ADD = (
    "Run `taleloom import`, save the files in the new folder, and name them in world.yaml."
)


def note_hosted(part: Fields, value: Any) -> bool:
    if found := bool(_HOSTED.search(str(value))):
        message = (
            "Pictures and sounds kept on Yumina's servers are not in the file, so are missing."
        )
        part.will_not_run(message, hint=_HOW_TO_ADD)
    return found
