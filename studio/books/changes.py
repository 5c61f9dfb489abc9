"""A planned change: in words for a model, and as the ledger takes it."""

from ...runtime.canon.ledger import Assertion, Ledger, Statement, relation
from ...runtime.canon.ledger.relations import LOCATED_IN
from .knowing import is_guarded
from .plans import Change, Contract, Plan, changed


def stated(change: Change | Statement) -> str:
    phrase = relation(change.relation).phrase
    return (
        " ".join(filter(None, (change.subject, phrase, change.value))) if phrase else change.value
    )


def wanted(change: Change) -> str:
    """What must be seen to happen."""
    fact = stated(change).rstrip(".。")
    if change.ends:
        fact = f"It stops being so that {fact}"
    elif change.secret and not (change.learned_by or change.private):
        fact = f"It comes out for all to know that {fact}"
    return f"{fact} (learned by {', '.join(change.learned_by)})" if change.learned_by else fact


def assertions(
    ledger: Ledger, contract: Contract, plan: Plan, index: int, quote: str, order: int
) -> list[Assertion]:
    """Of one of the contract's changes. `ledger` is as it stands before that."""
    change = contract.changes[index]
    said = Assertion(
        **change.model_dump(exclude={"learned_by"}),
        known_by=change.learned_by,
        quote=quote,
        order=order,
        manner="goes" if change.relation == LOCATED_IN else "is",
    )
    was_hidden = change.secret or is_guarded(ledger, said)
    if change.ends or not (was_hidden or change.private):
        return [said]
    if not was_hidden:
        # The ledger guards only what somebody keeps.
        doers = [beat.actor for beat in plan.beats if index in beat.makes]
        keepers = tuple(dict.fromkeys((*doers, *change.learned_by))) or (contract.viewpoint,)
        return [changed(said, known_by=keepers)]
    if change.learned_by or change.private:
        # One more person learning it does not make it common knowledge.
        return [changed(said, private=True)]
    # With nobody in particular to learn it, it comes out for all.
    return [changed(said, ends=True), changed(said, secret="")] if change.secret else [said]
