"""The edits that the steps have come to so far."""

from typing import Any

from ....runtime.canon.terms import terms_of
from ....spec.saving import numbered, slug
from ....spec.world import World
from ...editing import DraftEdit, Texts
from ...editing.edits import PutEdit, WriteEdit
from .questions import Asker

_ORDER = list(World.model_fields)


class UnableError(Exception):
    """Why one clause of a request cannot be done, as a sentence for the creator."""


class Sketch:
    def __init__(self, world: World, files: Texts, asker: Asker) -> None:
        self.world, self.asker, self._files = world, asker, files
        # New parts stay open to later clauses: "add gold; it starts at 20".
        self._new: dict[tuple[str, ...], Any] = {}
        self._edits: list[DraftEdit] = []
        self.done: list[str] = []
        self.notes: list[str] = []
        # The variable that "it" would mean.
        self.latest = ""

    @property
    def edits(self) -> list[DraftEdit]:
        parts = sorted(self._new.items(), key=lambda part: _ORDER.index(part[0][0]))
        puts = (PutEdit(op="put", at=[*at], value=value) for at, value in parts)
        return [*puts, *self._edits]

    def edit(self, edit: DraftEdit) -> None:
        self._edits.append(edit)

    def has(self, key: str) -> bool:
        return bool(getattr(self.world, key)) or any(at[0] == key for at in self._new)

    def put(self, key: str, value: Any) -> None:
        self._new[key,] = value

    def add(self, group: str, name: str, value: Any) -> str:
        """Under a free id, which it returns."""
        taken = {*getattr(self.world, group), *self._added(group)}
        stem = slug(name, group).replace("-", "_")
        id = next(id for id in numbered("n" * stem[0].isdigit() + stem, "_") if id not in taken)
        self._new[group, id] = value
        return id

    def add_playtest(self, name: str, text: str) -> str:
        taken = {file.lower() for file in (*self._files, *(edit.file for edit in self._edits))}
        files = (f"tests/{stem}.yaml" for stem in numbered(slug(name)))
        file = next(file for file in files if file not in taken)
        self.edit(WriteEdit(op="write", file=file, text=text))
        return file

    def is_new(self, id: str) -> bool:
        return ("variables", id) in self._new

    def variable(self, id: str) -> dict[str, Any]:
        if self.is_new(id):
            return self._new["variables", id]
        return self.world.variables[id].model_dump(exclude_none=True)

    def set(self, id: str, key: str, value: Any) -> None:
        if self.is_new(id):
            self.variable(id)[key] = value
        else:
            self.edit(PutEdit(op="put", at=["variables", id, key], value=value))

    def variable_in(self, words: str) -> str:
        """The id of the variable that these words name, or nothing."""
        names = {id: [id, each.name] for id, each in self.world.variables.items()}
        names |= {id: [id] for id in self._added("variables")}
        said = set(terms_of(words.replace("_", " ")))
        found = [
            (len(terms), id)
            for id, spellings in names.items()
            for terms in (set(terms_of(name.replace("_", " "))) for name in spellings)
            if terms and terms <= said
        ]
        return max(found)[1] if found else self.latest if "it" in words.lower().split() else ""

    def _added(self, group: str) -> list[str]:
        return [at[1] for at in self._new if at[0] == group and at[1:]]
