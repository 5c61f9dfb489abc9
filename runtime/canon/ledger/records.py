"""What the ledger holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ....spec.keywords import fold
from .relations import relation

Copier = Callable[[dict[Any, Any]], dict[Any, Any]]


@dataclass(frozen=True, slots=True)
class Source:
    """Where a record comes from. In a story, `node` is a step and `at` its depth."""

    node: str
    at: int
    quote: str = ""


@dataclass(frozen=True, slots=True)
class Entity:
    id: str
    name: str
    kind: str
    source: Source
    aliases: tuple[str, ...] = ()
    about: str = ""
    # The entity as the player knows it, or None if they have not met it.
    shown: "Entity | None" = None


@dataclass(frozen=True, slots=True)
class Claim:
    id: str
    # An entity's id, as is the value where the relation names one. Empty for the story itself.
    subject: str
    relation: str
    value: str
    source: Source
    # What ended it.
    until: Source | None = None
    told_by: str = ""
    lie: bool = False
    secret: str = ""


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    summary: str
    source: Source
    actors: tuple[str, ...] = ()
    place: str = ""
    uses: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Thread:
    id: str
    title: str
    source: Source
    advanced: Source
    closed: Source | None = None


# A subject, a relation, and the value if there may be several.
_Slot = tuple[str, str, str]


@dataclass(slots=True)
class Layer:
    """One view of the world: claims in the order made, each valid until another closes it."""

    claims: dict[str, Claim] = field(default_factory=dict)
    _open: dict[_Slot, str] = field(default_factory=dict)

    def copy(self, copied: Copier = dict.copy) -> "Layer":
        return Layer(copied(self.claims), copied(self._open))

    def current(self) -> Iterator[Claim]:
        return (claim for claim in self.claims.values() if claim.until is None)

    def find(self, subject: str, relation: str, value: str = "") -> Claim | None:
        """What holds now. For a single-valued relation, whatever its value."""
        return self.claims.get(self._open.get(_slot(subject, relation, value), ""))

    def holds(self, subject: str, relation: str, value: str) -> bool:
        found = self.find(subject, relation, value)
        return found is not None and fold(found.value) == fold(value)

    def add(self, claim: Claim) -> None:
        """What is said again keeps its first source."""
        if not self.holds(claim.subject, claim.relation, claim.value):
            self.close(claim.subject, claim.relation, claim.value, claim.source)
            self.claims[claim.id] = claim
            self._open[_slot(claim.subject, claim.relation, claim.value)] = claim.id

    def close(self, subject: str, relation: str, value: str, by: Source) -> None:
        if id := self._open.get(slot := _slot(subject, relation, value)):
            self._open[slot] = ""
            self.claims[id] = replace(self.claims[id], until=by)


def _slot(subject: str, name: str, value: str) -> _Slot:
    return subject, name, "" if relation(name).single else fold(value)
