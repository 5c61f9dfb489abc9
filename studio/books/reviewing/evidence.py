"""State evidence: what the prose changes, and whether it could have happened."""

from dataclasses import replace

from ....runtime.canon.annotations import Observation
from ....runtime.canon.continuity import TWO_PLACES, UNSEEN, contradictions
from ....runtime.canon.findings import Finding, is_quoted
from ....runtime.canon.ledger import Delta
from ....runtime.canon.observer.chapters import observe_chapter, scene_of
from ....runtime.models.model import ModelError
from ...together import together
from ..plans import Contract
from ..reviews import Evidence
from ..sitting import Sitting
from .asking import not_judged, unreviewed
from .net import caught
from .reconciling import reconcile
from .registrar import Register, claims_of, register


async def gather_evidence(sitting: Sitting, contract: Contract, text: str) -> Evidence:
    standing, agent = sitting.standing, sitting.roster.lead("registrar")
    scene = scene_of(standing.ledger.for_chapter(), text, contract.viewpoint, standing.number)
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
    delta, proofs, disputes = reconcile(scene, contract, seen.delta, entered.proofs)
    faults = [_for_author(each) for each in contradictions(scene.ledger, delta)]
    for finding in caught(standing, scene, delta):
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


def _for_author(finding: Finding) -> Finding:
    """Nothing is kept from an author, and a chapter may skip the hours of a journey."""
    message = finding.repair if finding.message == UNSEEN else finding.message
    severity = "warning" if finding.check == TWO_PLACES else finding.severity
    return replace(finding, message=message, severity=severity)
