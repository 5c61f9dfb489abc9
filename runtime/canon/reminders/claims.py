"""Looking a layer's claims up, without reading them all on each turn."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from ..declared import COVER
from ..ledger import Claim, Layer, Ledger, relation

# How far back one lookup reads, past claims that have been closed.
_MOST_READ = 400


class ClaimLine(NamedTuple):
    """A claim as the retriever reads it."""

    id: str
    text: str
    speaker: str = ""


class Claims:
    """Follows one layer from ledger to ledger, redoing only what the two do not share."""

    def __init__(self) -> None:
        self._layer = Layer()
        self._claims: list[Claim] = []
        self._ids: dict[Hashable, list[str]] = defaultdict(list)

    def follow(self, layer: Layer) -> "Claims":
        added: list[Claim] = []
        kept = len(layer.claims)
        # A layer only grows, and a claim keeps its very source through every copy.
        for claim in reversed(layer.claims.values()):
            if kept <= len(self._claims) and self._claims[kept - 1].source is claim.source:
                break
            added.append(claim)
            kept -= 1
        while len(self._claims) > kept:
            self._drop(self._claims.pop())
        for claim in reversed(added):
            self._claims.append(claim)
            self._add(claim)
        self._layer = layer
        return self

    def about(self, subject: str) -> Iterator[Claim]:
        """Those that hold now, the newest first. Without the ones that `Layer.find` can find."""
        return self._open(("about", subject))

    def pointing_to(self, how: str, entity: str) -> Iterator[Claim]:
        return self._open(("to", how, entity))

    def told(self) -> Iterator[Claim]:
        return self._open("told")

    def secrets(self) -> set[str]:
        """The ids of those that it holds."""
        claims = (self._layer.claims[id] for id in self._ids.get("secrets", ()))
        return {claim.secret for claim in claims if claim.until is None}

    def of_secret(self, id: str) -> Claim | None:
        """The first that holds."""
        claims = (self._layer.claims[each] for each in self._ids.get(("secret", id), ()))
        return next((claim for claim in claims if claim.until is None), None)

    def _open(self, key: Hashable) -> Iterator[Claim]:
        ids = islice(reversed(self._ids.get(key, ())), _MOST_READ)
        return (claim for id in ids if (claim := self._layer.claims[id]).until is None)

    def _add(self, claim: Claim) -> None:
        for key in _keys(claim):
            self._ids[key].append(claim.id)

    def _drop(self, claim: Claim) -> None:
        for key in _keys(claim):
            self._ids[key].pop()


class Truth(Claims):
    """With a line for each claim that a name alone would not bring up."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[ClaimLine] = []
        self._ledger = Ledger()

    def follow_truth(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.follow(ledger.truth)

    def _add(self, claim: Claim) -> None:
        super()._add(claim)
        if not relation(claim.relation).single:
            self.lines.append(ClaimLine(claim.id, sentence(self._ledger, claim)))

    def _drop(self, claim: Claim) -> None:
        super()._drop(claim)
        if not relation(claim.relation).single:
            self.lines.pop()


def sentence(ledger: Ledger, claim: Claim) -> str:
    """It names its subject, which a fact's own words may leave to a pronoun."""
    text, subject = ledger.sentence(claim), ledger.entities.get(claim.subject)
    if subject is None or relation(claim.relation).phrase:
        return text
    is_named = any(name.lower() in text.lower() for name in (subject.name, *subject.aliases))
    return text if is_named else f"{subject.name}: {text}"


def _keys(claim: Claim) -> Iterator[Hashable]:
    how = relation(claim.relation)
    if claim.secret:
        yield from ("secrets", ("secret", claim.secret))
    if claim.told_by or claim.id.startswith(COVER):
        yield "told"
    if how.names:
        yield "to", how.name, claim.value
    if not how.single:
        yield "about", claim.subject
