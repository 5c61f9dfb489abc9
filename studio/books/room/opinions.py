"""What one member of the room thinks. An objection blocks only if it quotes both of its sides."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger import Claim
from ....runtime.canon.proposing import UnfitError, is_unfit
from ....runtime.canon.quotes import is_quoted, located
from ....runtime.canon.terms import terms_of
from ....runtime.models.model import ModelError
from ...agents import Agent
from .. import briefing
from ..asking import Answer, about, ask, by_number, not_judged
from ..callings import is_named
from ..knowing import hints
from ..plans import Beat, Contract, Opinion, Plan
from ..sitting import Sitting
from .rehearsal import Rehearsal

NO_ANSWER = "no-answer"
_MOST_OBJECTIONS = 4
_UNSEEN = "(Not for you to know.)"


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
        given, opinions = by_number([(o.plan - 1, o) for o in said.opinions], list(plans)), []
        for index, plan in plans.items():
            if not (it := given.get(index)):
                raise UnfitError(f"It has no opinion on plan {index + 1}.")
            objections = it.objections[:_MOST_OBJECTIONS]
            found = (_weighed(each, sitting, contract, plan, archive) for each in objections)
            opinions.append(opinion(index, it.stance, it.comment, *found))
        return opinions

    async with sitting.hire(agent) as proposer:
        if proposer.small:
            return [opinion(index, "abstain", "", not_judged("a plan")) for index in plans]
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
            if not is_unfit(error):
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
        told = f"{beat.actor}: {beat.action} {beat.reaction}"
        if not (found := located(said.quote, told)):
            continue
        quote, grounds = found, []
        if said.kind == "character":
            grounds = [each.boundary for each in sitting.engine.cast if is_named(each.name, told)]
        elif said.kind == "knowledge":
            grounds = [
                stage.now.sentence(c) for c in archive.facts if not stage.knows(beat.actor, c)
            ]
        elif said.kind == "fact":
            grounds = [
                *(stage.now.sentence(each) for each in archive.facts if _binds(stage, each)),
                *briefing.laws(sitting.engine).splitlines(),
            ]
            grounds += archive.parts.get("dead-and-gone", "").splitlines()
        if ground := next((each for each in grounds if _cites(said.against, each)), ""):
            return Finding(said.kind, f"{said.why} (“{ground}”)", quote, said.repair)
    return Finding(said.kind, said.why, quote, said.repair, "warning")


def _binds(stage: Rehearsal, claim: Claim) -> bool:
    """Not hearsay, nor what passes by itself, nor what the plan has changed by now."""
    holds = stage.now.truth.holds(claim.subject, claim.relation, claim.value)
    return holds and claim.relation not in briefing.PASSING


def _kept_from(stage: Rehearsal, character: str) -> list[Claim]:
    return [claim for claim in stage.hidden if not stage.knows(character, claim)]


def _gives_away(stage: Rehearsal, kept: list[Claim], text: str) -> bool:
    return any(hints(stage.now, stage.now.sentence(claim), text) for claim in kept)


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
        kept = _kept_from(stage, character)
        # What the chapter itself will do unseen.
        made = tuple(range(len(contract.changes)))
        stage.play(Beat(actor=contract.viewpoint, action="", reaction="", makes=made))
        kept += [claim for claim in stage.hidden if claim.id not in standing.ledger.truth.claims]
        scene: dict[str, str] = {"Place": contract.place, "Cast": ", ".join(contract.cast)}
        # The aim and the choice are in the viewpoint's mind.
        if stage.now.id_of(character) == stage.now.id_of(contract.viewpoint):
            scene |= {"Goal": contract.goal, "Hard choice": contract.choice}
        safe = {k: v for k, v in scene.items() if not _gives_away(stage, kept, v)}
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
    now, who = stage.now, stage.now.id_of(character)
    for beat in plan.beats:
        done = len(stage.made)
        stage.play(beat)
        kept, text = _kept_from(stage, character) if who else [], f"{beat.action} {beat.reaction}"
        slots = {(claim.subject, claim.relation, claim.value) for claim in kept}
        stated = *beat.relies_on, *stage.made[done:]
        rests = any((now.id_of(s.subject), s.relation, now.value_of(s)) in slots for s in stated)
        # A secret can be put in any words, so they see only the beats that they are in.
        there = who in ("", now.id_of(contract.viewpoint), now.id_of(beat.actor))
        if (
            rests
            or not (there or is_named(character, text))
            or _gives_away(stage, kept, beat.action)
        ):
            yield _UNSEEN
        else:
            reaction = _UNSEEN if _gives_away(stage, kept, beat.reaction) else beat.reaction
            yield f"{beat.actor}: {beat.action} {reaction}"
