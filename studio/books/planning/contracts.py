"""The next chapter's contract, from what the arc lacks and what the last chapter left behind."""

from typing import Literal

from ....runtime.canon.ledger import RELATIONS, Ledger, Statement
from ....runtime.canon.ledger.ledger import name_key
from ....runtime.canon.ledger.relations import OWNED_BY, STATUS
from ....runtime.canon.observer.scene import terms
from ....runtime.canon.observer.verifying import STATUSES
from ....runtime.canon.proposing import UnfitError, is_unfit
from ....runtime.models.model import ModelError
from .. import briefing
from ..asking import Answer, about, ask
from ..callings import person_meant, thing_meant
from ..knowing import hidden, is_hidden, statement, tells, true_claim, watched
from ..plans import Change, Conflict, Contract, Hook, ThreadStep, Timing
from ..reviews import errors
from ..sitting import Sitting
from .checks import budgets, contract_findings
from .small import small_contract

_MOST_CHANGES, _MOST_STEPS, _EPISODES_SHOWN = 4, 4, 6


class _Change(Answer):
    fact: int = about("the one of <facts> that is learned or that ends; 0 for a new fact", 0)
    subject: str = about("whom or what it is about. Of owned_by, the item", "")
    relation: str = about(" | ".join(RELATIONS), "fact")
    value: str = about(
        "of status: dead, alive, lost or destroyed. Of owned_by: the holder. Of fact: a sentence",
        "",
    )
    ends: bool = False
    learned_by: list[str] = about("who comes to know it, if that is the point", [])
    private: bool = about("whether it is kept from everyone else", False)
    comes_out: bool = about("whether a secret of <facts> becomes common knowledge", False)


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
    meets: list[int] = about("a LACKING condition of <arc> that this chapter meets", [])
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
            if not is_unfit(error) or not tries:
                raise
            return min(tries, key=lambda each: len(errors(contract_findings(sitting, each))))


def _contract(said: _Contract, sitting: Sitting, archive: briefing.Archive) -> Contract:
    standing, ledger, arc = sitting.standing, sitting.standing.ledger, sitting.course.arc
    assert arc
    # One person under two names is one of the cast.
    named: dict[str, str] = {}
    viewpoint = person_meant(ledger, said.viewpoint, said.cast)
    for written in filter(None, (viewpoint, *said.cast)):
        name = person_meant(ledger, written, named.values())
        named.setdefault(ledger.id_of(name), name)
    cast = tuple(named.values())
    changes = (_change(each, ledger, cast, archive) for each in said.changes[:_MOST_CHANGES])
    open = [each.title for each in standing.threads() if each.open]
    converted = {
        "viewpoint": cast[0] if viewpoint else "",
        "cast": cast,
        "place": thing_meant(ledger, said.place, _names(ledger, "place")),
        "changes": tuple(each for each in changes if each.value),
        "threads": tuple(_step(each, open) for each in said.threads[:_MOST_STEPS] if each.title),
        "meets": tuple(n for n in arc.lacks if n + 1 in said.meets),
        "retells": max(0, min(said.retells, len(standing.untold), _EPISODES_SHOWN)),
    }
    return Contract.model_validate(dict(said) | converted)


def _step(said: _Step, open: list[str]) -> ThreadStep:
    """A title that is nearly an open thread's is that thread's."""
    words = terms(said.title)
    same = [title for title in open if name_key(title) == name_key(said.title)]
    if not same and said.move != "plant":
        same = [t for t in open if len(words & terms(t)) * 2 > min(len(words), len(terms(t)))]
    if len(same) != 1:
        return ThreadStep(**dict(said))
    return ThreadStep(title=same[0], move="advance" if said.move == "plant" else said.move)


def _change(
    said: _Change, ledger: Ledger, cast: tuple[str, ...], archive: briefing.Archive
) -> Change:
    what, cited = _statement(said, ledger, cast), archive.fact(said.fact)
    learners = tuple(person_meant(ledger, name, cast) for name in said.learned_by)
    # A fact may also be cited as the one that a new value replaces.
    restated = said.ends or said.comes_out or not what.value
    replaced = cited and (cited.relation, RELATIONS[what.relation].single) == (what.relation, True)
    claim = cited if restated or (learners and not replaced) else None
    if not (claim := claim or true_claim(ledger, what)):
        # A secret put in other words is still that secret.
        told, worded = f"{what.subject} {what.value}", watched(hidden(ledger))
        claim = next((c for c in worded if tells(ledger, ledger.sentence(c), told)), None)
    if claim:
        what = statement(ledger, claim)
        if is_hidden(ledger, claim) and not said.ends:
            learners = () if said.comes_out else learners or cast[:1]
    how = {
        "ends": said.ends,
        "learned_by": learners,
        "private": said.private and not said.comes_out,
    }
    return Change.model_validate(what.model_dump(include={*Change.model_fields}) | how)


def _statement(said: _Change, ledger: Ledger, cast: tuple[str, ...]) -> Statement:
    def meant(name: str, kind: str) -> str:
        if kind == "person":
            return person_meant(ledger, name, cast)
        return thing_meant(ledger, name, _names(ledger, kind))

    how, subject, value = said.relation.lower().replace(" ", "_"), said.subject, said.value
    if how not in RELATIONS:
        how, value = "fact", " ".join(filter(None, (subject, how.replace("_", " "), value)))
    elif how == STATUS:
        # Continuity reads only the ledger's own words for a status.
        status, undone = STATUSES.get(name_key(value), ("", False))
        how, value = (how, status) if status and not undone else ("condition", value)
    subject = meant(meant(subject, "person"), "item")
    value = meant(value, kind) if (kind := RELATIONS[how].names) else value
    if how == OWNED_BY and subject in cast and value not in cast:
        subject, value = meant(value, "item"), subject
    return Statement(subject=subject, relation=how, value=value)


def _names(ledger: Ledger, kind: str) -> list[str]:
    return [each.name for each in ledger.entities.values() if each.kind == kind]
