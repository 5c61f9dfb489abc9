"""One view of the world, and looking its claims up without reading them all."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from ....spec.keywords import fold
from .records import Claim, Source
from .relations import relation

Copier = Callable[[dict[Any, Any]], dict[Any, Any]]
# A subject, a relation, and the value if there may be several.
_Slot = tuple[str, str, str]
# A claim's id, and the chain of those before it. Copies of a layer share their chains.
_Chain = tuple[str, "_Chain | None"]
# How far back one lookup reads, past claims that have been closed.
MOST_READ = 400


@dataclass(slots=True)
class Layer:
    """Claims in the order made, each valid until another closes it. Lookups begin at the newest."""

    claims: dict[str, Claim] = field(default_factory=dict)
    _open: dict[_Slot, str] = field(default_factory=dict)
    _chains: dict[Hashable, _Chain] = field(default_factory=dict, compare=False, repr=False)

    def copy(self, copied: Copier) -> "Layer":
        return Layer(copied(self.claims), copied(self._open), copied(self._chains))

    def current(self) -> Iterator[Claim]:
        """All that hold, the oldest first."""
        return (claim for claim in self.claims.values() if claim.until is None)

    def find(self, subject: str, relation: str, value: str = "") -> Claim | None:
        """What holds now. For a single-valued relation, whatever its value."""
        return self.claims.get(self._open.get(_slot(subject, relation, value), ""))

    def holds(self, subject: str, relation: str, value: str) -> bool:
        found = self.find(subject, relation, value)
        return found is not None and fold(found.value) == fold(value)

    def states(self, subject: str, relation: str) -> Iterator[Claim]:
        """In a single-valued relation. Closed ones too."""
        return self._along(("state", subject, relation))

    def about(self, subject: str) -> Iterator[Claim]:
        """In the relations that have several values. Closed ones too."""
        return self._along(("about", subject))

    def pointing_to(self, relation: str, entity: str) -> Iterator[Claim]:
        """Closed ones too."""
        return self._along(("to", relation, entity))

    def hearsay(self) -> Iterator[Claim]:
        """Closed ones too."""
        return self._along("hearsay")

    def secrets(self) -> list[Claim]:
        """All that hold, the oldest first."""
        return [claim for claim in self._along("secrets") if claim.until is None][::-1]

    def of_secret(self, id: str) -> Claim | None:
        """The oldest that holds."""
        held = [claim for claim in self._along(("secret", id)) if claim.until is None]
        return held[-1] if held else None

    def add(self, claim: Claim) -> None:
        """What is said again keeps its first source."""
        slot = _slot(claim.subject, claim.relation, claim.value)
        held = self.claims.get(self._open.get(slot, ""))
        if held is None or fold(held.value) != fold(claim.value):
            if held:
                self.claims[held.id] = replace(held, until=claim.source)
            self.claims[claim.id], self._open[slot] = claim, claim.id
            for key in _keys(claim):
                self._chains[key] = claim.id, self._chains.get(key)

    def close(self, subject: str, relation: str, value: str, by: Source) -> None:
        if id := self._open.get(slot := _slot(subject, relation, value)):
            self._open[slot] = ""
            self.claims[id] = replace(self.claims[id], until=by)

    def _along(self, key: Hashable) -> Iterator[Claim]:
        chain = self._chains.get(key)
        while chain is not None:
            yield self.claims[chain[0]]
            chain = chain[1]


def holding(claims: Iterable[Claim]) -> Iterator[Claim]:
    """Those of a lookup that hold now, at a cost that does not grow with the story."""
    return (claim for claim in islice(claims, MOST_READ) if claim.until is None)


def _slot(subject: str, name: str, value: str) -> _Slot:
    return subject, name, "" if relation(name).single else fold(value)


def _keys(claim: Claim) -> Iterator[Hashable]:
    how = relation(claim.relation)
    yield ("state", claim.subject, how.name) if how.single else ("about", claim.subject)
    if how.names:
        yield "to", how.name, claim.value
    if claim.secret:
        yield from ("secrets", ("secret", claim.secret))
    if claim.hearsay:
        yield "hearsay"
