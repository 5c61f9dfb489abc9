"""Proposing plans, and repairing one."""

from collections.abc import Iterator, Sequence

from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger import Statement
from ....runtime.canon.proposing import Proposer, UnfitError, is_unfit
from ....runtime.models.model import ModelError
from .. import briefing
from ..asking import Answer, about, ask
from ..callings import person_meant, thing_meant
from ..knowing import statement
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
    makes: list[int] = about("one of the contract's changes that happens in it, from 1", [])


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
            if not is_unfit(error):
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

    ledger = standing.ledger
    things = [each.name for each in ledger.entities.values() if each.kind == "item"]
    things += [change.subject for change in contract.changes]

    def cited(number: int) -> Statement:
        claim = archive.fact(number)
        return statement(ledger, claim) if claim else Statement(value=f"fact {number}")

    def beats(said: list[_Beat]) -> Iterator[Beat]:
        # A 0 is either "none", or the first of a count from 0.
        follows_from = 0 if len(said) > 1 and 0 in said[1].follows else 1
        made = {number for each in said for number in each.makes}
        makes_from = 0 if 0 in made and len(contract.changes) not in made else 1
        for index, each in enumerate(said):
            causes = (number - follows_from for number in each.follows if index)
            yield Beat(
                actor=person_meant(ledger, each.actor, contract.cast),
                action=each.action,
                reaction=each.reaction,
                uses=tuple(thing_meant(ledger, name, things) for name in each.uses),
                relies_on=tuple(map(cited, filter(None, each.relies_on))),
                follows=tuple(n for n in causes if n >= 0),
                makes=tuple(n - makes_from for n in each.makes if n >= makes_from),
            )

    def read(said: _Plans) -> list[Plan]:
        plans = [
            Plan(idea=plan.idea, beats=tuple(beats(plan.beats[:_MOST_BEATS])))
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
        "open-threads": briefing.threads_told(standing) if contract.threads else "",
        "episodes-to-tell": briefing.episodes_told(standing.untold[: contract.retells]),
        "left-behind": briefing.ending(standing),
        "contract": briefing.contract_told(contract),
    }
    return await ask(proposer, sitting.roster.agents[_AGENT], parts | more, _Plans, read)
