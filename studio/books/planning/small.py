"""A very small model's way. Code lays out a search for one thing after another, in English, and
the model names things and finishes sentences."""

import re
from typing import Any, get_args

from ....runtime.canon.ledger import Delta, Entity, Mention
from ....runtime.canon.ledger.relations import OWNED_BY
from ....runtime.canon.proposing import Proposer, asking
from ....runtime.canon.schemas import like, one_of
from ...answers import TITLE, WORD, without_last_clause, words
from ..briefing import is_dead
from ..plans import (
    Arc,
    Beat,
    Change,
    Character,
    Condition,
    Conflict,
    Contract,
    Course,
    Direction,
    Hook,
    Plan,
    StoryEngine,
    ThreadStep,
)
from ..records import Steering
from ..sitting import Sitting
from ..standing import Standing
from .checks import owed
from .drafted import Drafted

# In letters. The pattern ends a sentence there, wherever it has got to.
_LONGEST = 110
_THINGS = "key", "map", "letter", "lantern", "ring", "knife", "book", "coin", "bell", "compass"
_PLACES = "harbor", "tower", "market", "cellar", "bridge", "forest", "temple", "station", "house"


class _Asker:
    def __init__(self, proposer: Proposer, steering: Steering, standing: Standing) -> None:
        premise = steering.premise or " ".join(each.text for each in standing.origin.lore[:1])
        self._proposer, self._story = proposer, f"The story: {words(premise, 400)}"

    async def one(self, question: str, shape: dict[str, Any], most_tokens: int = 30) -> str:
        messages = asking("You plan a story.", f"{self._story}\n{question} Answer as JSON.")
        said = await self._proposer.answer(messages, shape, most_tokens, temperature=0.5)
        return words(said, 300)

    async def sentence(self, question: str, opening: str) -> str:
        safe = re.sub(r"[^A-Za-z ,']", "", opening).strip()
        shape = like(f"{safe} [a-z][a-zA-Z ,'-]{{15,{_LONGEST}}}\\.")
        said = await self.one(f"{question} One short sentence.", shape, 80)
        if len(said) > len(safe) + _LONGEST:
            said = without_last_clause(said, 40)
        return opening + said.removeprefix(safe)


async def small_engine(proposer: Proposer, steering: Steering, standing: Standing) -> Drafted:
    ask, names = _Asker(proposer, steering, standing), [e.name for e in _known(standing, "person")]
    title = await ask.one("Invent a title.", like(TITLE))
    hero = names[0] if names else await ask.one("Invent the hero's first name.", like(WORD))
    wants = await ask.sentence(f"What does {hero} want?", f"{hero} wants to")
    engine = StoryEngine(
        experience=await ask.sentence("What does the reader feel?", "The reader feels"),
        situation=await ask.sentence(f"What must {hero} do?", f"Again and again, {hero} must"),
        opposition=await ask.sentence("Describe the villain.", f"{hero}'s enemy is a cruel"),
        scarcity=await ask.sentence(f"What does {hero} need?", f"{hero} never has enough"),
        failure_cost=await ask.sentence(f"What if {hero} fails?", f"If {hero} fails,"),
        exhaustion=(f"{hero} has nothing left to look for.",),
        question=f"Will {hero} find what is needed, and at what cost?",
        cast=(Character(name=hero, wants=wants),),
    )
    places = _known(standing, "place")
    offered = [each for each in _PLACES if each in steering.premise.lower()] or _PLACES
    place = "" if places else await ask.one("Where does it begin?", one_of(offered))
    invented = (Mention(name=f"the {place}", kind="place"),) if place else ()
    return Drafted(title, engine, Delta(entities=invented))


async def small_arc(proposer: Proposer, sitting: Sitting, number: int, finale: bool) -> Course:
    ask, hero = _Asker(proposer, sitting.steering, sitting.standing), _hero(sitting)
    thing = await ask.one(f"What does {hero} look for?", one_of(_unfound(sitting)))
    arc = Arc(
        number=number,
        title=f"The {thing.title()}",
        goal=f"{hero} looks for the {thing}.",
        resistance=sitting.engine.opposition,
        cost=await ask.sentence(f"What does the {thing} cost {hero}?", f"To get it, {hero} must"),
        conditions=(Condition(text=f"{hero} finds the {thing}."),),
        first_chapter=sitting.standing.number,
        finale=finale,
    )
    directions = sitting.course.directions or [
        Direction(text=await ask.sentence(f"How might it end {how}?", f"In the end, {hero}"))
        for how in ("well", "badly")
    ]
    return Course(arc=arc, directions=tuple(directions))


async def small_contract(proposer: Proposer, sitting: Sitting) -> Contract:
    standing, arc, hero = sitting.standing, sitting.course.arc, _hero(sitting)
    assert arc
    ask, sought = _Asker(proposer, sitting.steering, standing), arc.conditions[arc.lacks[0]].text
    named = [thing for thing in _unfound(sitting) if f"the {thing}" in sought]
    thing = named[0] if named else await ask.one(f"{sought} With what?", one_of(_unfound(sitting)))
    places, turn = _known(standing, "place"), len(standing.chapters)
    return Contract(
        title=f"The {thing.title()}",
        viewpoint=hero,
        cast=(hero,),
        place=places[turn % len(places)].name if places else "",
        goal=f"{hero} looks for the {thing}.",
        obstacle=await ask.sentence(f"Why is the {thing} hard to find?", f"The {thing} is"),
        choice=await ask.sentence(f"What must {hero} decide?", f"{hero} must decide whether to"),
        changes=(Change(subject=f"the {thing}", relation=OWNED_BY, value=hero),),
        payoff=f"{hero} finds the {thing}.",
        next_pressure=await ask.sentence(f"{hero} has the {thing}. What goes wrong?", "But now"),
        loss=f"How {hero} came by the {thing}.",
        conflict=get_args(Conflict)[turn % len(get_args(Conflict))],
        hook=get_args(Hook)[turn % len(get_args(Hook))],
        introduces=(f"the {thing}",),
        threads=tuple(
            ThreadStep(title=t.title, move="pay_off") for t in owed(sitting) if arc.finale
        ),
        meets=(arc.lacks[0],),
        retells=min(len(standing.untold), 1),
    )


async def small_plans(proposer: Proposer, sitting: Sitting, contract: Contract) -> list[Plan]:
    ask, hero = _Asker(proposer, sitting.steering, sitting.standing), contract.viewpoint
    made = tuple(range(len(contract.changes)))
    last = Beat(
        actor=hero,
        action=contract.payoff,
        reaction=contract.next_pressure,
        follows=(0,),
        makes=made,
    )
    plans = []
    for way in "searches", "tries to":
        tried = await ask.sentence(f"{contract.goal} What does {hero} do?", f"{hero} {way}")
        first = Beat(actor=hero, action=tried, reaction=contract.obstacle)
        plans.append(Plan(idea=tried, beats=(first, last)))
    return plans


def _known(standing: Standing, kind: str) -> list[Entity]:
    return [each for each in standing.ledger.entities.values() if each.kind == kind]


def _hero(sitting: Sitting) -> str:
    names = [each.name for each in (*sitting.engine.cast, *_known(sitting.standing, "person"))]
    return next((n for n in names if not is_dead(sitting.standing.ledger, n)), names[0])


def _unfound(sitting: Sitting) -> list[str]:
    return [thing for thing in _THINGS if not sitting.standing.ledger.entity(thing)] or [*_THINGS]
