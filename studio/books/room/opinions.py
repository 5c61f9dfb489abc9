"""What one member of the room thinks. An objection blocks only if it quotes both of its sides."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from ....runtime.canon.findings import Finding, is_quoted
from ....runtime.canon.proposing import UnfitError
from ....runtime.canon.terms import terms_of
from ....runtime.models.model import ModelError
from ...agents import Agent
from ..planning import briefing
from ..planning.asking import Answer, about, ask
from ..planning.knowing import hints, is_named
from ..plans import Beat, Contract, Opinion, Plan
from ..sitting import Sitting
from .rehearsal import Rehearsal

NO_ANSWER = "no-answer"
_MOST_OBJECTIONS = 4
_UNSEEN = "(Not for you to know.)"
_NOT_JUDGED = Finding(
    "not-judged", "This model is too small to judge a plan, so only code has.", "", "", "warning"
)


class Member(NamedTuple):
    agent: Agent
    # Whom it speaks for, if it is an advocate.
    character: str = ""


class _Objection(Answer):
    kind: Literal["fact", "knowledge", "character", "craft"] = "craft"
    quote: str = about("the plan's words at fault, copied exactly", "")
    against: str = about("the whole fact, law or boundary that they break, copied exactly", "")
    why: str
    repair: str = ""


class _Opinion(Answer):
    plan: int
    stance: Literal["support", "revise", "reject"]
    comment: str = ""
    objections: list[_Objection] = []


class _Opinions(Answer):
    opinions: list[_Opinion]


async def opinions_of(
    member: Member, sitting: Sitting, contract: Contract, plans: Mapping[int, Plan]
) -> list[Opinion]:
    """One for each plan, in one call."""
    agent, character = member

    def opinion(index: int, stance: str, comment: str, *findings: Finding) -> Opinion:
        told = {"agent": agent.name, "character": character, "plan": index, "stance": stance}
        return Opinion.model_validate(told | {"comment": comment, "findings": findings})

    def read(said: _Opinions) -> list[Opinion]:
        given, opinions = {each.plan - 1: each for each in said.opinions}, []
        for index, plan in plans.items():
            if not (it := given.get(index)):
                raise UnfitError(f"It has no opinion on plan {index + 1}.")
            objections = it.objections[:_MOST_OBJECTIONS]
            found = (_weighed(each, sitting, contract, plan, archive) for each in objections)
            opinions.append(opinion(index, it.stance, it.comment, *found))
        return opinions

    async with sitting.hire(agent) as proposer:
        if proposer.small:
            return [opinion(index, "abstain", "", _NOT_JUDGED) for index in plans]
        about, tokens = briefing.subject_of(contract), await briefing.room_in(proposer)
        archive = briefing.Archive(sitting.standing, about, contract.cast, tokens, character)
        brief = _brief(sitting, contract, character, archive)
        told = "\n\n".join(
            f"Plan {index + 1}\n{briefing.numbered(_as_seen(sitting, contract, plan, character))}"
            for index, plan in plans.items()
        )
        task = f"You speak for {character}. " * bool(character) + "Give an opinion on each plan."
        try:
            return await ask(
                proposer, agent, brief | {"plans": told, "task": task}, _Opinions, read
            )
        except ModelError as error:
            if error.code != "unfit-answer":
                raise
            who = f"advocate of {character}" if character else agent.name
            failure = Finding(NO_ANSWER, f"The {who} gave no opinion. {error.message}", "", "")
            return [opinion(index, "abstain", "", failure) for index in plans]


def _weighed(
    said: _Objection, sitting: Sitting, contract: Contract, plan: Plan, archive: briefing.Archive
) -> Finding:
    stage, quote = Rehearsal(sitting.standing, contract), ""
    for beat in plan.beats:
        stage.play(beat)
        if not is_quoted(said.quote, told := f"{beat.actor}: {beat.action} {beat.reaction}"):
            continue
        quote, grounds = said.quote, []
        if said.kind == "character":
            grounds = [each.boundary for each in sitting.engine.cast if is_named(each.name, told)]
        elif said.kind == "knowledge":
            grounds = [
                stage.now.sentence(c) for c in archive.facts if not stage.knows(beat.actor, c)
            ]
        elif said.kind == "fact":
            grounds = [
                *map(stage.now.sentence, archive.facts),
                *briefing.laws(sitting.engine).splitlines(),
            ]
            grounds += archive.parts.get("dead-and-gone", "").splitlines()
        if ground := next((each for each in grounds if _cites(said.against, each)), ""):
            return Finding(said.kind, f"{said.why} (“{ground}”)", quote, said.repair)
    return Finding(said.kind, said.why, quote, said.repair, "warning")


def _cites(against: str, ground: str) -> bool:
    """A name alone cites nothing: it takes most of the ground's words."""
    most = len(terms_of(against)) * 2 > len(terms_of(ground))
    return is_quoted(ground, against) or (most and is_quoted(against, ground))


def _brief(
    sitting: Sitting, contract: Contract, character: str, archive: briefing.Archive
) -> dict[str, str]:
    standing = sitting.standing
    if character:
        stage = Rehearsal(standing, contract)
        kept = stage.kept_from(character)
        # What the chapter itself will do unseen.
        made = tuple(range(len(contract.changes)))
        stage.play(Beat(actor=contract.viewpoint, action="", reaction="", makes=made))
        kept += [claim for claim in stage.hidden if claim.id not in standing.ledger.truth.claims]
        scene: dict[str, str] = {"Place": contract.place, "Cast": ", ".join(contract.cast)}
        # The aim and the choice are in the viewpoint's mind.
        if stage.now.id_of(character) == stage.now.id_of(contract.viewpoint):
            scene |= {"Goal": contract.goal, "Hard choice": contract.choice}
        safe = {k: v for k, v in scene.items() if not any(hints(stage.now, c, v) for c in kept)}
        return {
            "you": briefing.people(sitting, [character]),
            "you-know": archive.parts["facts"],
            "scene": briefing.lines(safe),
        }
    return {
        "engine": briefing.engine_told(sitting.engine),
        "laws": briefing.laws(sitting.engine),
        "people": briefing.people(sitting, contract.cast),
        **archive.parts,
        "arc": briefing.arc_told(sitting.course.arc),
        "open-threads": briefing.threads_told(standing),
        "contract": briefing.contract_told(contract),
    }


def _as_seen(sitting: Sitting, contract: Contract, plan: Plan, character: str) -> Iterator[str]:
    """An advocate is shown no beat that holds what their character does not know by then."""
    stage = Rehearsal(sitting.standing, contract)
    for beat in plan.beats:
        done = len(stage.made)
        stage.play(beat)
        now, kept = stage.now, stage.kept_from(character) if character else []
        slots = {(claim.subject, claim.relation, claim.value) for claim in kept}
        stated = *beat.relies_on, *stage.made[done:]
        if any((now.id_of(s.subject), s.relation, now.value_of(s)) in slots for s in stated):
            yield _UNSEEN
            continue
        action, reaction = (
            _UNSEEN if any(hints(now, claim, text) for claim in kept) else text
            for text in (beat.action, beat.reaction)
        )
        yield _UNSEEN if action == _UNSEEN else f"{beat.actor}: {action} {reaction}"
