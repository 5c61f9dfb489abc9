"""The evidence gate: what code can prove wrong with a plan. No opinion outweighs it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ....runtime.canon.continuity import CANNOT_KNOW, ITEM_GONE, contradictions
from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger import Claim, Deed, Delta, Ledger
from ....runtime.canon.ledger.relations import OWNED_BY, STATUS
from .. import cues
from ..briefing import ended, is_dead
from ..callings import is_named
from ..changes import wanted
from ..knowing import tells, true_claim, watched
from ..plans import Beat, Contract, Plan
from ..sitting import Sitting
from .rehearsal import Rehearsal

_FEWEST_BEATS = 2


def gate(sitting: Sitting, contract: Contract, plan: Plan) -> list[Finding]:
    ledger, found = sitting.standing.ledger, list(_shape(sitting, contract, plan))
    stage = Rehearsal(sitting.standing, contract)
    ending = (ledger.id_of(c.subject) for c in contract.changes if c.relation == STATUS)
    ids = dict.fromkeys((*(claim.subject for claim in ended(ledger)), *ending))
    for beat in plan.beats:
        # A beat may itself be the death, the finding, the learning or the handing over.
        before = [*_reliance(stage, beat), *_misuse(stage, beat, ids)]
        stage.play(beat)
        after = *_reliance(stage, beat), *_misuse(stage, beat, ids)
        found += [each for each in after if each in before]
        found += _secrets(stage, beat)
    deeds = tuple(
        Deed(summary=b.action, actors=(b.actor,), uses=b.uses, quote=b.action, order=order)
        for order, b in enumerate(plan.beats, 1)
    )
    # Its messages spare a player's ears. Its repairs name the fault.
    for each in contradictions(ledger, Delta(claims=tuple(stage.made), events=deeds)):
        found.append(replace(each, message=each.repair, repair="") if not each.against else each)
    found.sort(key=lambda finding: finding.severity == "error")
    return list({(finding.check, finding.quote): finding for finding in found}.values())


def _shape(sitting: Sitting, contract: Contract, plan: Plan) -> Iterator[Finding]:
    id_of = sitting.standing.ledger.id_of
    if len(plan.beats) < _FEWEST_BEATS:
        yield Finding("causality", "A plan needs two beats at least.", "", "Add what follows.")
    for index, beat in enumerate(plan.beats):
        which, quote = f"Beat {index + 1}", beat.action
        if id_of(beat.actor) not in map(id_of, contract.cast):
            yield Finding("cast", f"{beat.actor} is not in the cast.", quote, "Give it to another.")
        if not (beat.action.strip() and beat.reaction.strip()):
            yield Finding("causality", f"{which} lacks its action or its answer.", quote, "Add it.")
        if any(not 0 <= n < index for n in beat.follows) or (index and not beat.follows):
            repair = "Say which earlier beat causes it."
            yield Finding("causality", f"{which} follows from no earlier beat.", quote, repair)
    made = {n for beat in plan.beats for n in beat.makes}
    for index, change in enumerate(contract.changes):
        if index not in made:
            message = f"No beat makes change {index + 1}."
            yield Finding("unmade-change", message, wanted(change), "Add one that does.")


def _reliance(stage: Rehearsal, beat: Beat) -> Iterator[Finding]:
    now = stage.now
    for said in beat.relies_on:
        slot = now.id_of(said.subject), said.relation, now.value_of(said)
        # People act on what they believe, true or not.
        if (beliefs := now.beliefs.get(now.id_of(beat.actor))) and beliefs.holds(*slot):
            continue
        # What an earlier beat has just changed is no invention.
        if not (claim := true_claim(now, said) or true_claim(stage.standing.ledger, said)):
            message = f"It relies on what is not so: {f'{said.subject} {said.value}'.strip()}"
            yield Finding("no-such-fact", message, beat.action, "Rely only on the book's facts.")
        elif not stage.could_know(beat.actor, claim):
            yield _unknowable(now, beat, claim)
        elif not stage.knows(beat.actor, claim):
            # Word of what was done openly may have reached them between chapters.
            yield replace(_unknowable(now, beat, claim), severity="warning")


def _secrets(stage: Rehearsal, beat: Beat) -> Iterator[Finding]:
    for claim in () if cues.GUESSING.search(beat.action) else watched(stage.hidden):
        told = tells(stage.now, stage.now.sentence(claim), beat.action)
        if told and not stage.could_know(beat.actor, claim):
            yield _unknowable(stage.now, beat, claim)


def _unknowable(now: Ledger, beat: Beat, claim: Claim) -> Finding:
    message = f"{beat.actor} has not learned this: {now.sentence(claim)}"
    repair = "Have someone who knows tell them in an earlier beat, or do without it."
    return Finding(CANNOT_KNOW, message, beat.action, repair, against=claim.source)


def _misuse(stage: Rehearsal, beat: Beat, ids: Iterable[str]) -> list[Finding]:
    """The dead and the gone in a beat's words, and others' things."""
    now, found = stage.now, []
    sentences = list(cues.present(f"{beat.action}\n{beat.reaction}"))
    for id in ids:
        if (status := now.truth.find(id, STATUS)) and (entity := now.entities.get(id)):
            found += (cues.misuse(now, entity, status, told, beat.action) for told in sentences)
    for item in beat.uses:
        held = now.truth.find(now.id_of(item), OWNED_BY)
        if not held or held.value == now.id_of(beat.actor) or _is_lent(stage, beat, item, held):
            continue
        if not is_dead(now, holder := now.name(held.value)):
            message = f"{holder} has {item}, and has not handed it over."
            # Between people in one room, a thing may change hands without a beat of its own.
            severity = "warning" if stage.is_cast(holder) else "error"
            found.append(
                Finding(ITEM_GONE, message, beat.action, "Do without.", severity, held.source)
            )
    return list(filter(None, found))


def _is_lent(stage: Rehearsal, beat: Beat, item: str, held: Claim) -> bool:
    """Whether its holder is there, and a beat so far has the holder, the thing and the actor."""
    holder = stage.now.name(held.value)
    told = (f"{each.actor} {each.action} {each.reaction}" for each in (*stage.played, beat))
    return stage.is_cast(holder) and any(
        all(is_named(name, text) for name in (holder, item, beat.actor)) for text in told
    )
