"""One delta from what the observer saw and what the registrar proved."""

from collections.abc import Iterator, Sequence
from typing import Any

from ....runtime.canon.continuity import DEAD_ACTS
from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger import Assertion, Delta, Ledger, Source, relation
from ....runtime.canon.ledger.ledger import name_key
from ....runtime.canon.ledger.relations import DEAD, GONE, LOCATED_IN, LOST, OWNED_BY, STATUS, TIME
from ....runtime.canon.observer.scene import Scene
from ....spec.keywords import fold
from ..callings import person_meant, thing_meant
from ..changes import assertions, stated, wanted
from ..knowing import hidden, hints, is_guarded, watched
from ..plans import Change, Contract, Plan, changed
from ..reviews import Proof

_Fact = Assertion | Change
_NAMING = {"name", "subject", "speaker", "place", "known_by", "listeners", "actors", "uses"}


def reconcile(
    scene: Scene, contract: Contract, plan: Plan, observed: Delta, proofs: Sequence[Proof]
) -> tuple[Delta, list[Proof], list[Finding]]:
    """A proof that the observer contradicts loses its quote, and stays out of the delta."""
    observed = _in_planned_names(scene.ledger, contract, observed)
    # With the chapter's new aliases.
    names = scene.ledger.draft()
    names.begin(observed.entities, Source("draft", scene.depth))
    planned = {_key(names, change) for change in contract.changes}
    unplanned = [claim for claim in observed.claims if _key(names, claim) not in planned]
    made, kept, findings = list[Assertion](), [], list(_surprises(names, unplanned))
    for proof in proofs:
        if proof.of == "change" and proof.quote:
            change, order = contract.changes[proof.index], scene.order(proof.quote)
            if other := next((c for c in unplanned if _undoes(names, c, change, order)), None):
                message = f"The prose goes against a planned change: {wanted(change)}"
                repair = "Let the chapter end with the change made."
                findings.append(Finding("change-contradicted", message, other.quote, repair))
                proof = changed(proof, quote="")
            else:
                made += assertions(names, contract, plan, proof.index, proof.quote, order)
        kept.append(proof)
    seen = _discreet(names, contract.viewpoint, observed.claims, made)
    claims, entities = _merged(names, [*seen, *made]), tuple(dict.fromkeys(observed.entities))
    return changed(observed, entities=entities, claims=claims), kept, findings


def _in_planned_names(ledger: Ledger, contract: Contract, observed: Delta) -> Delta:
    """The observer has not seen the plan, and may call its brass key "the key"."""
    cast, changes = set(map(ledger.id_of, contract.cast)), contract.changes
    things = [contract.place, *(change.subject for change in changes)]
    things += [change.value for change in changes if relation(change.relation).names]
    held = (c for c in ledger.truth.current() if c.relation == OWNED_BY and c.value in cast)
    things += [ledger.name(claim.subject) for claim in held]
    things = [each for each in things if each and ledger.id_of(each) not in cast]
    # "Father" is somebody else in the next chapter, so it does not last as an alias.
    passing = {
        alias: each.name
        for each in observed.entities
        for alias in each.aliases
        if each.kind == "person" and alias.islower() and " " not in name_key(alias)
    }
    lasting = (
        changed(each, aliases=tuple(alias for alias in each.aliases if alias not in passing))
        for each in observed.entities
    )
    observed = changed(observed, entities=tuple(lasting))

    def meant(name: str) -> str:
        name = thing_meant(ledger, passing.get(name, name), things)
        return name and person_meant(ledger, name, contract.cast)

    def renamed(part: dict[str, Any]) -> dict[str, Any]:
        keys = _NAMING | ({"value"} if relation(part.get("relation", "")).names else set())
        return part | {
            key: meant(value) if isinstance(value, str) else tuple(map(meant, value))
            for key, value in part.items()
            if key in keys
        }

    return Delta.model_validate({k: [*map(renamed, v)] for k, v in observed.model_dump().items()})


def _discreet(
    ledger: Ledger, viewpoint: str, observed: Sequence[Assertion], made: Sequence[Assertion]
) -> Iterator[Assertion]:
    """The observer does not know what is meant to stay hidden, and must not publish it."""
    keepers = {_key(ledger, said): said.known_by for said in made if said.private}
    sentences = [ledger.sentence(claim) for claim in watched(hidden(ledger))]
    sentences += [s.value for s in made if s.private and not relation(s.relation).phrase]
    furtive = any(claim.private for claim in (*observed, *made))
    for claim in observed:
        told, witnesses = stated(claim), claim.known_by or (viewpoint,)
        # In words of its own, it may say the hidden thing again.
        is_free = not relation(claim.relation).names and claim.relation not in (STATUS, TIME)
        if claim.secret or claim.ends:
            yield claim
        elif (key := _key(ledger, claim)) in keepers:
            yield changed(claim, private=True, known_by=claim.known_by or keepers[key])
        elif is_guarded(ledger, claim):
            yield from [changed(claim, private=True)] * bool(claim.known_by)
        elif (
            claim.private or (is_free and furtive) or any(hints(ledger, s, told) for s in sentences)
        ):
            yield changed(claim, known_by=witnesses)
        else:
            yield claim


def _key(ledger: Ledger, fact: _Fact) -> tuple[str, str, str, bool]:
    how = relation(fact.relation)
    value = ledger.id_of(fact.value) if how.names else name_key(fact.value)
    return ledger.id_of(fact.subject) if how.phrase else "", fact.relation, value, fact.ends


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
        if old and old.ends == claim.ends and (claim.secret or _key(ledger, old) == key):
            known = {ledger.id_of(name) for name in old.known_by}
            new = tuple(name for name in claim.known_by if ledger.id_of(name) not in known)
            private = old.private or claim.private
            # Who learns a hidden thing later must not seem to have known it all along.
            if not (new and private and claim.order > old.order):
                # Last words come between the blow and the death, so the later telling counts.
                over = key[1:] in ((STATUS, state, False) for state in (DEAD, *GONE))
                order = claim.order if over else old.order
                news = {"known_by": old.known_by + new, "private": private, "order": order}
                kept[latest[slot]] = changed(old, **news)
                continue
        latest[slot] = len(kept)
        kept.append(claim)
    return tuple(kept)
