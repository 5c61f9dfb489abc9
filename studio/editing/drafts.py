"""Drafts: a world's texts as they are being edited, kept on every change, and their saving."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

from ...runtime.library import library_folder
from ...runtime.store.works import Record, Works
from ...runtime.turn_taking import turn_in
from ...spec.saving.contents import WORLD_FILE
from ...spec.values import whole
from .applying import apply_edits
from .edits import DraftEdit, Texts
from .errors import refused
from .examining import examine
from .home import Home, changed
from .media import require_folder
from .merging import Side, merged
from .versions import History, Version
from .views import Author, DraftCard, FileConflict

# Whose lines count in each conflict, by its file and digest.
Choices = Mapping[tuple[str, str], Side]


class Draft(Record):
    stored_as = "draft"

    revision: int
    files: Texts
    # The files on disk as they were last read or written.
    base: Texts

    @property
    def unsaved(self) -> list[str]:
        return changed(self.base, self.files)


@dataclass(frozen=True, slots=True)
class Saving:
    outcome: Literal["saved", "merged", "conflict", "errors"]
    draft: Draft
    conflicts: Sequence[FileConflict] = ()


class _Open:
    """One draft while it is being changed. Its history is read only if it is wanted."""

    def __init__(self, works: Works, id: str) -> None:
        self._works, self._id = works, id
        self._stored = self.draft = works.head(id, Draft)
        self._history: History | None = None

    @property
    def history(self) -> History:
        if self._history is None:
            self._history = History(self._works.records(self._id, Version))
        return self._history

    def set(self, files: Texts, base: Texts | None = None) -> Draft:
        revision = self.draft.revision + (files != self.draft.files)
        self.draft = Draft(revision=revision, files=files, base=base or self.draft.base)
        return self.draft

    def keep_unsaved(self) -> None:
        if self.draft.unsaved:
            self.history.add(self.draft.files, "you", saved=False)

    def commit(self) -> None:
        added = self._history.added if self._history else []
        if added or self.draft != self._stored:
            self._works.commit(self._id, added, self.draft)
            self._stored = self.draft
            added.clear()


class Drafts:
    """Every method blocks. One that is given a `revision` refuses unless it is the draft's."""

    def __init__(self, works: Works, data_dir: Path) -> None:
        self._works, self._library = works, library_folder(data_dir).resolve()
        self._data_dir = data_dir

    def turn(self) -> AbstractContextManager[None]:
        """A change is read, checked and written as one, whichever tab or process asks."""
        return turn_in(self._data_dir)

    def name_of(self, place: Path) -> str:
        """What a world's works are stored under. It holds when the data folder is moved."""
        # Moving or deleting a link does nothing to the world that it leads to.
        address = (place.parent.resolve() / place.name).as_uri()
        within = address.removeprefix(f"{self._library.as_uri()}/")
        return address if within == address else f"library:/{within}"

    def begin(self, home: Home) -> Draft:
        """For a world that was just made, where one that was deleted outside may have a draft."""
        with self.turn():
            self.erase(home.file)
            self._create(home, "you")
            return self.get(home)

    def cards(self, homes: Mapping[str, Home]) -> list[DraftCard]:
        """Of those worlds, by id, that have been opened. The one changed last is first."""
        ids = {self.name_of(home.file): id for id, home in homes.items()}
        with self.turn():
            return [
                DraftCard(
                    world=ids[work.name],
                    changed_at=work.changed_at,
                    unsaved=bool(self._works.head(work.id, Draft).unsaved),
                )
                for work in self._works.all(Draft)
                if work.name in ids
            ]

    def kept(self, home: Home) -> Draft:
        """As it stands, whatever has become of the files."""
        with self._open(home) as open:
            return open.draft

    def get(self, home: Home) -> Draft:
        """With nothing unsaved, it follows changes made outside."""
        with self._open(home) as open:
            if not open.draft.unsaved and (disk := home.read()) != open.draft.base:
                open.history.add(disk, "outside", saved=True)
                open.set(disk, disk)
            return open.draft

    def change(
        self,
        home: Home,
        edits: Sequence[DraftEdit],
        revision: int | None = None,
        who: Author = "you",
        note: str = "",
    ) -> Draft:
        """The assistant's change becomes a version at once, so that it can be taken back."""
        with self._open(home, revision) as open:
            files = apply_edits(open.draft.files, edits)
            if files.keys() != {WORLD_FILE}:
                require_folder(home)
            if who != "you" and files != open.draft.files:
                open.keep_unsaved()
                open.history.add(files, who, whole(note), saved=False)
            return open.set(files)

    def discard(self, home: Home, revision: int) -> Draft:
        with self._open(home, revision) as open:
            open.keep_unsaved()
            if (disk := home.read()) != open.draft.base:
                open.history.add(disk, "outside", saved=True)
            return open.set(disk, disk)

    def history(self, home: Home) -> History:
        with self._open(home) as open:
            return open.history

    def restore(self, home: Home, files: Texts, revision: int) -> Draft:
        with self._open(home, revision) as open:
            open.keep_unsaved()
            return open.set(files)

    def save(
        self,
        home: Home,
        revision: int,
        note: str = "",
        choices: Choices | None = None,
        *,
        with_errors: bool = False,
    ) -> Saving:
        with self._open(home, revision) as open:
            draft, disk = open.draft, home.read()
            files, conflicts = _joined(draft, disk, choices or {})
            if conflicts:
                return Saving("conflict", draft, conflicts)
            if not with_errors and files != disk and not examine(files, home).playable:
                # Two sound changes can make an unsound whole, which only the merged text shows.
                if disk != draft.base:
                    _keep_both(open, disk)
                return Saving("errors", open.set(files, disk))
            if disk != draft.base:
                _keep_both(open, disk)
                open.commit()
            if home.read() != disk:
                return self.save(home, revision, note, choices, with_errors=with_errors)
            home.write(disk, files)
            if files != disk or note:
                open.history.add(files, "you", whole(note), saved=True)
            return Saving("saved" if disk == draft.base else "merged", open.set(files, files))

    def move(self, old: Path, new: Path) -> None:
        """All that is kept of a world follows its file or folder: draft, versions, conversation."""
        before, after = self.name_of(old), self.name_of(new)
        with self.turn():
            if before != after:
                self.erase(new)
                for work in self._works.under(before):
                    self._works.rename(work.id, after + work.name.removeprefix(before))

    def erase(self, place: Path) -> None:
        """All that is kept of the world whose file or folder this is, or was."""
        with self.turn():
            for work in self._works.under(self.name_of(place)):
                self._works.erase(work.id)

    def _create(self, home: Home, who: Author) -> str:
        disk, history = home.read(), History(())
        history.add(disk, who, saved=True)
        id = self._works.create(
            self.name_of(home.file), Draft(revision=0, files=disk, base=disk)
        ).id
        self._works.commit(id, history.added)
        return id

    @contextmanager
    def _open(self, home: Home, revision: int | None = None) -> Iterator[_Open]:
        with self.turn():
            found = self._works.all(Draft, self.name_of(home.file))
            open = _Open(self._works, found[0].id if found else self._create(home, "outside"))
            if revision not in (None, open.draft.revision):
                reason = "the draft has changed meanwhile, perhaps in another tab"
                raise refused("stale-draft", "The change", reason)
            yield open
            open.commit()


def _keep_both(open: _Open, disk: Texts) -> None:
    open.keep_unsaved()
    open.history.add(disk, "outside", saved=True)


def _joined(draft: Draft, disk: Texts, choices: Choices) -> tuple[Texts, list[FileConflict]]:
    files: dict[str, str | None] = {**disk}
    conflicts: list[FileConflict] = []
    for name in draft.unsaved:
        base, mine, theirs = draft.base.get(name), draft.files.get(name), disk.get(name)
        digest = "" if theirs is None else sha256(theirs.encode()).hexdigest()
        keep = choices.get((name, digest))
        if theirs in (base, mine):
            files[name] = mine
        elif (
            mine is not None
            and theirs is not None
            and (both := merged(base or "", mine, theirs, keep)) is not None
        ):
            files[name] = both
        elif keep:
            files[name] = mine if keep == "mine" else theirs
        else:
            if mine is not None and theirs is not None:
                mine, theirs = (merged(base or "", mine, theirs, k) for k in ("mine", "theirs"))
            conflicts.append(FileConflict(file=name, mine=mine, theirs=theirs, digest=digest))
    return {name: text for name, text in files.items() if text is not None}, conflicts
