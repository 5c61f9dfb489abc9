"""The next chapter's contract, from what the arc lacks and what the last chapter left behind."""

from typing import Literal

from ....runtime.canon.ledger import RELATIONS
from ....runtime.canon.ledger.relations import STATUS
from ....runtime.canon.proposing import UnfitError
from ....runtime.models.model import ModelError
from ..plans import Change, Conflict, Contract, Hook, ThreadStep, Timing
from ..reviews import errors
from ..sitting import Sitting
from . import briefing
from .asking import Answer, about, ask
from .checks import budgets, contract_findings
from .knowing import hidden, tells
from .small import small_contract

_MOST_CHANGES, _MOST_STEPS, _EPISODES_SHOWN = 4, 4, 6


class _Change(Answer):
    fact: int = about("the one of <facts> that is learned or that ends; 0 for a new fact", 0)
    subject: str = about("a name; of owned_by, the item", "")
    relation: str = about(" | ".join(RELATIONS), "fact")
    value: str = about("of status: dead, alive, lost or destroyed. Of fact: a sentence", "")
    ends: bool = False
    learned_by: list[str] = about("who comes to know it, if that is the point", [])
    private: bool = about("whether it is kept from everyone else", False)


class _Step(Answer):
    title: str = about("an open thread's exact title, or a new one")
    move: Literal["plant", "advance", "pay_off"]
    kind: Literal["thread", "question"] = "thread"
    payoff: str = about("of a new one: what will pay it off", "")
    timing: Timing = "arc"


class _Contract(Answer):
    title: str
    viewpoint: str = about("a name")
    cast: list[str] = about("each who is on stage")
    place: str = ""
    goal: str
    obstacle: str
    choice: str = about("the hard choice, and what each option costs")
    changes: list[_Change]
    payoff: str = about("what the reader is given")
    next_pressure: str
    loss: str = about("what deleting this chapter would lose")
    conflict: Conflict = "clash"
    hook: Hook = "choice"
    introduces: list[str] = about("a name or idea that is new to the reader, besides the cast", [])
    threads: list[_Step] = []
    meets: list[int] = about("a lacking condition of the arc that this chapter meets", [])
    reveal: bool = about("whether it gives away something long kept back", False)
    retells: int = about("how many of <episodes-to-tell> it tells, from the first", 0)


async def draft_contract(sitting: Sitting) -> Contract:
    """If no repair satisfies the checks, it is the best try, for the author to mend."""
    standing, arc, tries = sitting.standing, sitting.course.arc, list[Contract]()
    assert arc
    agent = sitting.roster.agents["opening-planner" if standing.number == 1 else "chapter-planner"]

    def read(said: _Contract) -> Contract:
        tries.append(contract := _contract(said, sitting, archive))
        if faults := errors(contract_findings(sitting, contract)):
            raise UnfitError(" ".join(f"{fault.message} {fault.repair}" for fault in faults))
        return contract

    async with sitting.hire(agent) as proposer:
        if proposer.small:
            return await small_contract(proposer, sitting)
        last = [each.contract for each in standing.chapters[-2:]]
        pressure = last[-1].next_pressure if last else ""
        lacking = " ".join(arc.conditions[n].text for n in arc.lacks)
        names = last[-1].cast if last else [each.name for each in sitting.engine.cast]
        subject = f"{lacking} {pressure} {sitting.steering.focus}"
        archive = briefing.Archive(standing, subject, names, await briefing.room_in(proposer))
        most_cast, most_new = budgets(sitting)
        of = f" of about {wanted}" if (wanted := sitting.steering.chapters) else ""
        parts = {
            "wishes": briefing.wishes(sitting.steering),
            "engine": briefing.engine_told(sitting.engine),
            "laws": briefing.laws(sitting.engine),
            "people": briefing.people(sitting),
            **archive.parts,
            "arc": briefing.arc_told(arc),
            "open-threads": briefing.threads_told(standing),
            "episodes-to-tell": briefing.episodes_told(standing.untold[:_EPISODES_SHOWN]),
            "lately": "\n".join(f"Conflict: {each.conflict}. Hook: {each.hook}." for each in last),
            "left-behind": "\n".join(filter(None, (pressure, briefing.ending(standing)))),
            "task": f"Write the contract for chapter {standing.number}{of}. At most {most_cast} "
            f"people are on stage, and at most {most_new} other names or ideas are new.",
        }
        try:
            return await ask(proposer, agent, parts, _Contract, read, repairs=2)
        except ModelError as error:
            if error.code != "unfit-answer" or not tries:
                raise
            return min(tries, key=lambda each: len(errors(contract_findings(sitting, each))))


def _contract(said: _Contract, sitting: Sitting, archive: briefing.Archive) -> Contract:
    standing = sitting.standing
    # One person under two names is one of the cast.
    cast: dict[str, str] = {}
    for name in filter(None, (said.viewpoint, *said.cast)):
        cast.setdefault(standing.ledger.id_of(name), name)
    changes = (_change(each, sitting, archive) for each in said.changes[:_MOST_CHANGES])
    converted = {
        "cast": tuple(cast.values()),
        "changes": tuple(each for each in changes if each.value),
        "threads": tuple(
            ThreadStep(**dict(step)) for step in said.threads[:_MOST_STEPS] if step.title
        ),
        "meets": tuple(dict.fromkeys(number - 1 for number in said.meets if number)),
        "retells": max(0, min(said.retells, len(standing.untold), _EPISODES_SHOWN)),
    }
    return Contract.model_validate(dict(said) | converted)


def _change(said: _Change, sitting: Sitting, archive: briefing.Archive) -> Change:
    relation = said.relation.lower().replace(" ", "_")
    value = said.value.lower() if relation == STATUS else said.value
    what = {"subject": said.subject, "relation": relation, "value": value}
    ledger, claim = sitting.standing.ledger, archive.fact(said.fact)
    if claim is None and said.learned_by:
        # A secret put in other words is still that secret.
        told = f"{said.subject} {said.value}"
        claim = next((each for each in hidden(ledger) if tells(ledger, each, told)), None)
    if claim and (said.ends or said.learned_by):
        what = sitting.standing.statement(claim).model_dump(include={*what, "secret"})
    how = {"ends": said.ends, "learned_by": said.learned_by, "private": said.private}
    return Change.model_validate(what | how)
