"""Holding the room. Nobody votes: the plan with the fewest proven errors is taken and repaired."""

from collections.abc import Mapping, Sequence

from ....runtime.canon.findings import Finding
from ...together import together
from ..plans import Contract, Opinion, Plan, Room
from ..reviews import errors
from ..sitting import Sitting
from .gate import gate
from .opinions import NO_ANSWER, Member, opinions_of
from .scripts import propose, repair

_PROPOSED, _REPAIRS, _LEAN_ADVOCATES = 2, 2, 2
_EDITOR = "editor"


async def hold_room(sitting: Sitting, contract: Contract) -> Room:
    async def hear(members: Sequence[Member], about: Mapping[int, Plan]) -> list[Opinion]:
        said = await together(opinions_of(each, sitting, contract, about) for each in members)
        return [opinion for each in said for opinion in each]

    def against(index: int) -> list[Finding]:
        said = (finding for each in opinions if each.plan == index for finding in each.findings)
        return list(dict.fromkeys((*gates[index], *said)))

    def weight(index: int) -> tuple[int, int]:
        # Of plans with as many errors, the latest repair goes on, and else the one less warned of.
        found = against(index)
        return len(errors(found)), -index if index >= _PROPOSED else len(found)

    def best() -> int:
        return min(range(len(plans)), key=weight)

    full, plans = _is_momentous(sitting, contract), await propose(sitting, contract)
    members, gates = _members(sitting, contract, full), [gate(sitting, contract, p) for p in plans]
    opinions = await hear(members, dict(enumerate(plans)))
    for attempt in range(1, _REPAIRS + 1):
        chosen = best()
        # No change to a plan would mend a missing opinion.
        faults = [each for each in errors(against(chosen)) if each.check != NO_ANSWER]
        mended = await repair(sitting, contract, plans[chosen], faults, attempt) if faults else None
        if mended is None:
            break
        plans.append(mended)
        gates.append(gate(sitting, contract, plans[-1]))
        objected = {
            (o.agent, o.character) for o in opinions if o.plan == chosen and errors(o.findings)
        }
        objectors = [each for each in members if (each.agent.name, each.character) in objected]
        opinions += await hear(objectors, {len(plans) - 1: plans[-1]})
    return Room(
        panel="full" if full else "lean",
        plans=tuple(plans),
        opinions=tuple(opinions),
        chosen=best(),
        findings=tuple(against(best())),
        gate=tuple(map(tuple, gates)),
    )


def _is_momentous(sitting: Sitting, contract: Contract) -> bool:
    """An arc's opening, its ending, or a big reveal."""
    arc = sitting.course.arc
    turns = arc and (
        arc.first_chapter == sitting.standing.number or {*arc.lacks} <= {*contract.meets}
    )
    return bool(turns) or contract.reveal or any(change.secret for change in contract.changes)


def _members(sitting: Sitting, contract: Contract, full: bool) -> list[Member]:
    roster = sitting.roster
    cast = sorted(contract.cast, key=contract.viewpoint.__ne__)[: None if full else _LEAN_ADVOCATES]
    panel = roster.of_role("panelist") if full else [roster.agents[_EDITOR]]
    return [*(Member(roster.lead("advocate"), name) for name in cast), *map(Member, panel)]
