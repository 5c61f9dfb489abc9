"""Drafting the story engine, for the author to confirm."""

from typing import Literal

from ....runtime.canon.ledger import Assertion, Delta, Mention
from ....runtime.canon.ledger.relations import OWNED_BY
from ....runtime.canon.proposing import UnfitError
from ...agents import Hire, Roster
from ..asking import Answer, about, ask
from ..briefing import Archive, episodes_told, room_in, wishes
from ..callings import is_named, person_meant
from ..plans import Ability, Character, StoryEngine
from ..records import Steering
from ..standing import Standing
from .checks import engine_faults
from .drafted import Drafted
from .small import small_engine

_MOST_CAST, _MOST_LISTED, _FEWEST_NAMES = 8, 8, 2


class _Person(Answer):
    name: str
    wants: str = about("what they want, as far as others can see", "")
    method: str = about("how they usually go about it", "")
    fears: str = ""
    boundary: str = about("what they will not do", "")


class _Ability(Answer):
    name: str
    cost: str = about("what each use costs")


class _Thing(Answer):
    name: str
    kind: Literal["place", "item", "group"] = "place"
    about: str = ""
    held_by: str = ""


class _Secret(Answer):
    text: str = about("one short sentence, with names")
    known_by: list[str] = []


class _Engine(Answer):
    title: str = ""
    experience: str = about("what the reader comes back to feel")
    situation: str = about("the situation that can recur, and differ each time")
    opposition: str = about("who or what pushes back, and why it does not stop")
    scarcity: str = about("what there is never enough of")
    failure_cost: str = about("what failing costs, and whom")
    exhaustion: list[str] = about("a sign that this has run out, and the book should end")
    question: str = about("the question that the finale answers")
    cast: list[_Person] = about("the protagonist first")
    rules: list[str] = about("a rule of the world that no chapter may break", [])
    abilities: list[_Ability] = []
    things: list[_Thing] = []
    secrets: list[_Secret] = []


async def draft_engine(
    steering: Steering, standing: Standing, roster: Roster, hire: Hire
) -> Drafted:
    def read(said: _Engine) -> Drafted:
        cast = {person_meant(standing.ledger, each.name): each for each in said.cast if each.name}
        engine = StoryEngine(
            **said.model_dump(include={"experience", "situation", "opposition", "scarcity"}),
            failure_cost=said.failure_cost,
            exhaustion=tuple(said.exhaustion[:_MOST_LISTED]),
            question=said.question,
            cast=tuple(Character(**dict(each) | {"name": n}) for n, each in cast.items())[
                :_MOST_CAST
            ],
            rules=tuple(said.rules[:_MOST_LISTED]),
            abilities=tuple(Ability(**dict(each)) for each in said.abilities[:_MOST_LISTED]),
        )
        if faults := engine_faults(engine) or _vagueness(said, standing):
            raise UnfitError(" ".join(faults))
        return Drafted(said.title, engine, _invented(said, standing, list(cast)))

    async with hire(agent := roster.agents["engine-maker"]) as proposer:
        if proposer.small:
            return await small_engine(proposer, steering, standing)
        archive = Archive(standing, steering.premise, (), await room_in(proposer))
        episodes = episodes_told(standing.untold)
        parts = {"wishes": wishes(steering), **archive.parts, "episodes": episodes}
        return await ask(
            proposer, agent, parts | {"task": "Draft the story engine."}, _Engine, read
        )


def _vagueness(said: _Engine, standing: Standing) -> list[str]:
    """Asked of a model's draft only. An author may confirm what they like."""
    if not said.question:
        return ["It lacks its question."]
    names = {each.name for each in (*said.cast, *said.things, *standing.ledger.entities.values())}
    core = said.experience, said.situation, said.opposition, said.scarcity, said.failure_cost
    text = " ".join((*core, said.question))
    if sum(is_named(name, text) for name in names) < min(_FEWEST_NAMES, len(names)):
        return ["It could be any book's. Use the names of this one's people, places and things."]
    return []


def _invented(said: _Engine, standing: Standing, cast: list[str]) -> Delta:
    """What the book's source has already is left as it is there."""

    def who(name: str) -> str:
        return person_meant(standing.ledger, name, cast)

    things = [
        t for t in said.things[:_MOST_LISTED] if t.name and not standing.ledger.entity(t.name)
    ]
    held = (t for t in things if t.kind == "item" and t.held_by)
    secrets = said.secrets[:_MOST_LISTED] if standing.origin.kind == "premise" else []
    return Delta(
        entities=tuple(Mention(name=t.name, kind=t.kind, about=t.about) for t in things),
        claims=(
            *(Assertion(subject=t.name, relation=OWNED_BY, value=who(t.held_by)) for t in held),
            *(
                Assertion(
                    value=s.text,
                    known_by=tuple(map(who, s.known_by)),
                    secret=f"secret_{n}",
                    shown=False,
                )
                for n, s in enumerate(secrets, 1)
                if s.text
            ),
        ),
    )
