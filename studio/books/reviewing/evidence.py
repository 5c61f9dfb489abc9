"""State evidence: what the prose changes, and whether it could have happened."""

from dataclasses import replace

from ....runtime.canon.annotations import Observation
from ....runtime.canon.continuity import TWO_PLACES, UNSEEN, contradictions
from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger import Delta, Ledger, Source
from ....runtime.canon.observer.chapters import observe_chapter, scene_of
from ....runtime.canon.quotes import is_quoted
from ....runtime.models.model import ModelError
from ...together import together
from ..asking import not_judged, unreviewed
from ..callings import people_in
from ..changes import assertions
from ..knowing import is_hidden, true_claim
from ..plans import Contract, Plan, changed
from ..reviews import Evidence, Proof
from ..sitting import Sitting
from .net import caught
from .reconciling import reconcile
from .registrar import Register, claims_of, register
from .thread_moves import thread_moves


async def gather_evidence(sitting: Sitting, contract: Contract, plan: Plan, text: str) -> Evidence:
    standing, agent = sitting.standing, sitting.roster.lead("registrar")
    ledger = standing.ledger.for_chapter()
    ledger.begin(people := tuple(people_in(ledger, contract.cast, text)), Source("", 0))
    scene = scene_of(ledger, text, contract.viewpoint, standing.number)
    seen, entered, gaps = Observation(Delta()), Register(claims_of(sitting, contract)), []

    async def observe() -> None:
        nonlocal seen
        try:
            async with sitting.hire(agent) as proposer:
                seen = await observe_chapter(proposer, scene)
                if proposer.small and not sitting.steering.language.lower().startswith("en"):
                    gaps.append(not_judged("what changes in a chapter that is not in English"))
        except ModelError as error:
            gaps.append(unreviewed("observer", error))

    async def prove() -> None:
        nonlocal entered
        try:
            async with sitting.hire(agent) as proposer:
                entered = await register(proposer, agent, sitting, contract, scene)
        except ModelError as error:
            entered.findings.append(unreviewed("registrar", error))

    await together((observe(), prove()))
    observed = changed(seen.delta, entities=(*people, *seen.delta.entities))
    delta, proofs, disputes = reconcile(scene, contract, plan, observed, entered.proofs)
    delta = changed(delta, threads=thread_moves(standing, contract, observed.threads, proofs))
    checked = _learned_early(ledger, contract, plan, proofs, delta)
    faults = [_for_author(each) for each in contradictions(ledger, checked)]
    for finding in caught(scene, checked):
        same = (f for f in (*faults, *disputes) if f.check == finding.check)
        if not any(is_quoted(each.quote, finding.quote) for each in same):
            faults.append(finding)
    return Evidence(
        delta=delta,
        summary=entered.summary,
        proofs=tuple(proofs),
        findings=(*gaps, *faults, *disputes, *entered.findings),
        dropped=(*(f"Observer: {each}" for each in seen.dropped), *entered.dropped),
    )


def _learned_early(
    ledger: Ledger, contract: Contract, plan: Plan, proofs: list[Proof], delta: Delta
) -> Delta:
    """Someone who works a secret out says it before it is confirmed, and the registrar may quote
    either moment. So one who is proved to learn it is held to no order within the chapter."""
    proved = (each.index for each in proofs if each.of == "change" and each.quote)
    made = (said for index in proved for said in assertions(ledger, contract, plan, index, "", 0))
    learned = (s for s in made if (claim := true_claim(ledger, s)) and is_hidden(ledger, claim))
    return changed(delta, claims=(*learned, *delta.claims))


def _for_author(finding: Finding) -> Finding:
    """Nothing is kept from an author, and a chapter may skip the hours of a journey."""
    message = finding.repair if finding.message == UNSEEN else finding.message
    severity = "warning" if finding.check == TWO_PLACES else finding.severity
    return replace(finding, message=message, severity=severity)
