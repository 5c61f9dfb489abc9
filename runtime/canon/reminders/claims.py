"""The ledger's truths as lines to search."""

from typing import NamedTuple

from ..ledger import Claim, Ledger, relation


class ClaimLine(NamedTuple):
    """A claim as the retriever reads it."""

    id: str
    text: str
    speaker: str = ""


class Truth:
    """Follows ledger after ledger, redoing only what the two do not share."""

    def __init__(self) -> None:
        # One for each claim that a name alone would not bring up.
        self.lines: list[ClaimLine] = []
        self._claims: list[Claim] = []

    def follow(self, ledger: Ledger) -> None:
        added: list[Claim] = []
        kept = len(ledger.truth.claims)
        # A layer only grows, and a claim keeps its very source through every copy.
        for claim in reversed(ledger.truth.claims.values()):
            if kept <= len(self._claims) and self._claims[kept - 1].source is claim.source:
                break
            added.append(claim)
            kept -= 1
        while len(self._claims) > kept:
            if not relation(self._claims.pop().relation).single:
                self.lines.pop()
        for claim in reversed(added):
            self._claims.append(claim)
            if not relation(claim.relation).single:
                self.lines.append(ClaimLine(claim.id, sentence(ledger, claim)))


def sentence(ledger: Ledger, claim: Claim) -> str:
    """It names its subject, which a fact's own words may leave to a pronoun."""
    text, subject = ledger.sentence(claim), ledger.entities.get(claim.subject)
    if subject is None or relation(claim.relation).phrase:
        return text
    is_named = any(name.lower() in text.lower() for name in (subject.name, *subject.aliases))
    return text if is_named else f"{subject.name}: {text}"
