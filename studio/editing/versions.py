"""A world's history. Each version is stored as the lines that differ from the one before."""

import time
from collections.abc import Iterable

from ...runtime.store.works import Record
from ...spec.saving.lines import Hunk, hunks, lines_of
from .edits import Texts
from .home import changed
from .views import Author, VersionCard


class Version(Record):
    stored_as = "draft-version"

    at: float
    who: Author
    note: str
    saved: bool
    # None for a file that was deleted.
    changes: dict[str, list[Hunk] | None]


class History:
    """The stored versions, and in `added` those that are yet to be."""

    def __init__(self, stored: Iterable[Version]) -> None:
        self.versions = list(stored)
        self._latest = self.texts(len(self.versions) - 1)
        self.added: list[Version] = []

    def __len__(self) -> int:
        return len(self.versions)

    def add(self, texts: Texts, who: Author, note: str = "", *, saved: bool) -> None:
        """Nothing, if the last version says as much."""
        names = changed(self._latest, texts)
        if not names and not note and (self.versions[-1].saved or not saved):
            return
        changes = {
            name: [*hunks(lines_of(self._latest.get(name, "")), lines_of(texts[name]))]
            for name in names
            if name in texts
        }
        gone = dict.fromkeys(name for name in names if name not in texts)
        version = Version(at=time.time(), who=who, note=note, saved=saved, changes=changes | gone)
        self.versions.append(version)
        self.added.append(version)
        self._latest = texts

    def texts(self, number: int) -> Texts:
        files: dict[str, list[str]] = {}
        for version in self.versions[: number + 1]:
            for name, changes in version.changes.items():
                if changes is None:
                    del files[name]
                    continue
                lines = files.setdefault(name, [])
                for start, end, new in reversed(changes):
                    lines[start:end] = new
        return {name: "".join(lines) for name, lines in files.items()}

    def cards(self) -> list[VersionCard]:
        return [
            VersionCard(
                number=n, at=v.at, who=v.who, note=v.note, saved=v.saved, changed=[*v.changes]
            )
            for n, v in reversed(list(enumerate(self.versions)))
        ]
