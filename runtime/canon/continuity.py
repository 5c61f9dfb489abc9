"""The contradictions that code can find between the ledger and what a passage adds to it."""

from .findings import Finding
from .ledger import Delta, Ledger
from .ledger.relations import STATUS


def contradictions(ledger: Ledger, delta: Delta) -> list[Finding]:
    """`ledger` is as it stood before the passage."""
    found = []
    for deed in delta.events:
        for actor in deed.actors:
            status = ledger.truth.find(ledger.id_of(actor), STATUS)
            if status and status.value == "dead":
                message, repair = f"{actor} is dead.", f"{actor} is dead, and cannot act."
                found.append(
                    Finding("dead-acts", message, deed.quote, repair, against=status.source)
                )
    return found
