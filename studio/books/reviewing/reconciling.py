"""One delta from what the observer saw and what the registrar proved."""

from collections.abc import Iterator, Sequence
from typing import Any

from ....runtime.canon.continuity import DEAD_ACTS
from ....runtime.canon.findings import Finding, is_quoted
from ....runtime.canon.ledger import Assertion, Delta, Ledger, Source, ThreadMove, relation
from ....runtime.canon.ledger.ledger import name_key
from ....runtime.canon.ledger.relations import DEAD, GONE, LOCATED_IN, LOST, OWNED_BY, STATUS, TIME
from ....runtime.canon.observer.scene import Scene, terms
from ....spec.keywords import fold
from ..plans import Change, Contract, changed
from ..reviews import Proof
from ..wording import wanted

_MOVES: dict[str, Any] = {"plant": "open", "advance": "advance", "pay_off": "close"}
_Fact = Assertion | Change


def reconcile(
    scene: Scene, contract: Contract, observed: Delta, proofs: Sequence[Proof]
) -> tuple[Delta, list[Proof], list[Finding]]:
    """A proof that the observer contradicts loses its quote, and stays out of the delta."""
    # With the chapter's new aliases.
    names = scene.ledger.draft()
    names.begin(observed.entities, Source("draft", scene.depth))
    planned = {_key(names, change) for change in contract.changes}
    unplanned = [claim for claim in observed.claims if _key(names, claim) not in planned]
    claims, kept, findings = list(observed.claims), [], list(_surprises(names, unplanned))
    for proof in proofs:
        if proof.of == "change" and proof.quote:
            change, order = contract.changes[proof.index], scene.order(proof.quote)
            if other := next((c for c in unplanned if _undoes(names, c, change, order)), None):
                message = f"The prose goes against a planned change: {wanted(change)}"
                repair = "Let the chapter end with the change made."
                findings.append(Finding("change-contradicted", message, other.quote, repair))
                proof = changed(proof, quote="")
            else:
                claims.append(_asserted(names, change, proof.quote, order))
        kept.append(proof)
    delta = Delta(
        entities=tuple(dict.fromkeys(observed.entities)),
        claims=_merged(names, claims),
        reports=observed.reports,
        events=observed.events,
        threads=_moves(contract, observed, kept),
    )
    return delta, kept, findings


def _key(ledger: Ledger, fact: _Fact) -> tuple[str, str, str, bool]:
    how = relation(fact.relation)
    value = ledger.id_of(fact.value) if how.names else name_key(fact.value)
    return ledger.id_of(fact.subject) if how.phrase else "", fact.relation, value, fact.ends


def _asserted(ledger: Ledger, change: Change, quote: str, order: int) -> Assertion:
    said = Assertion(
        **change.model_dump(exclude={"learned_by"}),
        known_by=change.learned_by,
        quote=quote,
        order=order,
        manner="goes" if change.relation == LOCATED_IN else "is",
    )
    # One more person learning a hidden thing does not make it common knowledge.
    hidden = change.secret or ledger.kept_from("", said)
    return changed(said, private=bool(hidden and change.learned_by))


def _undoes(ledger: Ledger, claim: Assertion, change: Change, order: int) -> bool:
    subject, how, value, ends = _key(ledger, claim)
    wants = _key(ledger, change)
    if subject != wants[0] or claim.order < order or change.secret:
        return False
    # People move on, and so does time.
    if how in (LOCATED_IN, TIME) and claim.order > order:
        return False
    if (how, value) == wants[1:3]:
        return ends != change.ends
    if ends or change.ends:
        return False
    regained = how == OWNED_BY and wants[1:3] == (STATUS, LOST) and claim.order > order
    gone = how == STATUS and value in GONE and change.relation == OWNED_BY
    return regained or gone or (how == change.relation and how in (STATUS, OWNED_BY))


def _surprises(ledger: Ledger, unplanned: Sequence[Assertion]) -> Iterator[Finding]:
    for claim in (each for each in unplanned if each.relation == STATUS):
        was, state = ledger.truth.find(ledger.id_of(claim.subject), STATUS), fold(claim.value)
        before = fold(was.value) if was else ""
        if was and before == DEAD and (state == DEAD) == claim.ends:
            message = f"{claim.subject} is dead, and no return was planned."
            yield Finding(DEAD_ACTS, message, claim.quote, "Leave them dead.", against=was.source)
        elif state in (DEAD, *GONE) and not claim.ends and state != before:
            message = f"This was not planned, and will be recorded: {claim.subject} is {state}."
            yield Finding("unplanned", message, claim.quote, "Keep it only if needed.", "warning")


def _merged(ledger: Ledger, claims: Sequence[Assertion]) -> tuple[Assertion, ...]:
    """A fact that is said again, with nothing between that undid it, is recorded once."""
    kept: list[Assertion] = []
    latest: dict[object, int] = {}
    for claim in sorted(claims, key=lambda each: each.order):
        key = _key(ledger, claim)
        # Where an item is, who has it and whether it is gone all bear on each other.
        slot = claim.secret or (key[0] if relation(claim.relation).single else key[:3])
        old = kept[latest[slot]] if slot in latest else None
        if old and (claim.secret or _key(ledger, old) == key):
            known = {ledger.id_of(name) for name in old.known_by}
            new = tuple(name for name in claim.known_by if ledger.id_of(name) not in known)
            private = old.private or claim.private
            # Who learns a hidden thing later must not seem to have known it all along.
            if not (new and private and claim.order > old.order):
                kept[latest[slot]] = changed(old, known_by=old.known_by + new, private=private)
                continue
        latest[slot] = len(kept)
        kept.append(claim)
    return tuple(kept)


def _moves(contract: Contract, observed: Delta, proofs: Sequence[Proof]) -> tuple[ThreadMove, ...]:
    """A planned thread moves only as proved, and under its planned title."""
    steps = ((contract.threads[p.index], p.quote) for p in proofs if p.of == "thread" and p.quote)
    proved = [ThreadMove(title=s.title, move=_MOVES[s.move], quote=quote) for s, quote in steps]
    planned = [terms(step.title) for step in contract.threads]

    def is_planned(move: ThreadMove) -> bool:
        words = terms(move.title)
        reworded = any(len(words & each) * 2 > min(len(words), len(each)) for each in planned)
        same = (is_quoted(move.quote, p.quote) or is_quoted(p.quote, move.quote) for p in proved)
        return reworded or (move.move == "open" and any(same))

    others = {name_key(move.title): move for move in observed.threads if not is_planned(move)}
    return tuple((others | {name_key(move.title): move for move in proved}).values())
