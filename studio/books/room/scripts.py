"""Proposing plans, and repairing one."""

from collections.abc import Sequence

from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger import Statement
from ....runtime.canon.proposing import Proposer, UnfitError
from ....runtime.models.model import ModelError
from ..planning import briefing
from ..planning.asking import Answer, about, ask
from ..planning.small import small_plans
from ..plans import Beat, Contract, Plan
from ..sitting import Sitting

_MOST_BEATS = 10
_AGENT = "scriptwriter"


class _Beat(Answer):
    actor: str = about("one of the cast")
    action: str = about("a sentence that names the actor")
    reaction: str = about("what answers it, and which option that opens or closes")
    uses: list[str] = about("an item or ability", [])
    relies_on: list[int] = about("one of <facts> that the actor must know to do it", [])
    follows: list[int] = about("an earlier beat that causes it, counted from 1", [])
    makes: list[int] = about("one of the contract's changes that happens in it", [])


class _Plan(Answer):
    idea: str = about("the approach, in a line")
    beats: list[_Beat]


class _Plans(Answer):
    plans: list[_Plan]


async def propose(sitting: Sitting, contract: Contract) -> list[Plan]:
    async with sitting.hire(sitting.roster.agents[_AGENT]) as proposer:
        if proposer.small:
            return await small_plans(proposer, sitting, contract)
        task = {"task": "Offer two different plans for the chapter."}
        return await _plans(proposer, sitting, contract, 2, task)


async def repair(
    sitting: Sitting, contract: Contract, plan: Plan, faults: Sequence[Finding], attempt: int
) -> Plan | None:
    """Nothing, if the model cannot."""
    parts = {
        "plan": briefing.numbered(map(_beat_told, plan.beats)),
        "objections": briefing.findings_told(faults),
        "task": f"Repair {attempt}. Offer one plan: this one, with every objection met.",
    }
    async with sitting.hire(sitting.roster.agents[_AGENT]) as proposer:
        try:
            return (
                None if proposer.small else (await _plans(proposer, sitting, contract, 1, parts))[0]
            )
        except ModelError as error:
            if error.code != "unfit-answer":
                raise
            return None


def _beat_told(beat: Beat) -> str:
    links = {
        "uses": beat.uses,
        "relies on": [f"{each.subject} {each.value}".strip() for each in beat.relies_on],
        "follows": [n + 1 for n in beat.follows],
        "makes": [n + 1 for n in beat.makes],
    }
    return f"{beat.actor}: {beat.action} {beat.reaction}\n{briefing.lines(links)}".strip()


async def _plans(
    proposer: Proposer, sitting: Sitting, contract: Contract, count: int, more: dict[str, str]
) -> list[Plan]:
    standing, tokens = sitting.standing, await briefing.room_in(proposer)
    archive = briefing.Archive(standing, briefing.subject_of(contract), contract.cast, tokens)

    def cited(number: int) -> Statement:
        claim = archive.fact(number)
        return standing.statement(claim) if claim else Statement(value=f"fact {number}")

    def beat(said: _Beat) -> Beat:
        numbers = {key: [n - 1 for n in getattr(said, key) if n] for key in ("follows", "makes")}
        relies_on = list(map(cited, filter(None, said.relies_on)))
        return Beat.model_validate(dict(said) | numbers | {"relies_on": relies_on})

    def read(said: _Plans) -> list[Plan]:
        plans = [
            Plan(idea=plan.idea, beats=tuple(map(beat, plan.beats[:_MOST_BEATS])))
            for plan in said.plans[:count]
        ]
        if len({plan.beats for plan in plans}) < count:
            raise UnfitError(
                f"It must have {count} plans that differ." if plans else "It has no plan."
            )
        return plans

    parts = {
        "wishes": briefing.wishes(sitting.steering),
        "laws": briefing.laws(sitting.engine),
        "people": briefing.people(sitting, contract.cast),
        **archive.parts,
        "arc": briefing.arc_told(sitting.course.arc),
        "episodes-to-tell": briefing.episodes_told(standing.untold[: contract.retells]),
        "left-behind": briefing.ending(standing),
        "contract": briefing.contract_told(contract),
    }
    return await ask(proposer, sitting.roster.agents[_AGENT], parts | more, _Plans, read)
