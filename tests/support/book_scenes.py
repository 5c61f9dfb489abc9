"""A book in which Bram is dead, the sword is lost, and only Oda knows who poisoned the well."""

import json

from support import book_prose
from support.troupe import Troupe
from taleloom.runtime.canon.ledger import Assertion, Delta, Mention
from taleloom.studio.agents import Crew, load_roster
from taleloom.studio.books import plans
from taleloom.studio.books.records import Lore, Origin, Steering
from taleloom.studio.books.sitting import Sitting
from taleloom.studio.books.standing import Standing

SECRET = "The abbot poisoned the village well"
KEY = plans.Change(subject="brass key", relation="owned_by", value="Mira")
CONTRACT = plans.Contract(
    title="The Toll",
    viewpoint="Mira",
    cast=("Mira", "Oda"),
    place="the mill",
    goal="Mira wants to open the granary",
    obstacle="Oda refuses her",
    choice="She gives up her ring",
    changes=(),
    payoff="The hungry are fed",
    next_pressure="Riders are coming",
    loss="Her last heirloom",
)
_BEAT = plans.Beat(actor="Mira", action="Mira offers a ring", reaction="Oda hands over a brass key")
PLAN = plans.Plan(idea="A barter", beats=(_BEAT,))
_ROSTER = load_roster()


def _origin():
    people = "Mira", "Oda", "Bram", "Tam", "林岚", "老周", "小满"
    entities = [Mention(name=name, kind="person") for name in people]
    entities += [Mention(name=name, kind="item") for name in ("sword", "brass key", "青霜剑")]
    gone = {"Bram": "dead", "老周": "dead", "sword": "lost", "青霜剑": "lost"}
    claims = [Assertion(subject=who, relation="status", value=how) for who, how in gone.items()]
    for id, value, keeper in (("well", SECRET, "Oda"), ("jing", "方丈在井里下了毒", "小满")):
        claims.append(Assertion(value=value, secret=id, shown=False, known_by=(keeper,)))
    lore = Lore(name="Granary", text="It was built on whale bones.")
    return Origin(deltas=(Delta(entities=entities, claims=claims),), lore=(lore,))


def sit(model=book_prose.answer, **steering):
    """A sitting, and the prompts that each role is sent."""
    troupe = Troupe(writer=model, reviewer=model, observer=model)
    engine = plans.StoryEngine(
        experience="Hunger and wit",
        situation="A toll",
        opposition="The abbey",
        scarcity="Grain",
        failure_cost="Famine",
        exhaustion=(),
        rules=("Nobody can fly",),
        abilities=(plans.Ability(name="Kindling", cost="a burn"),),
    )
    arc = plans.Arc(
        number=1,
        title="Winter",
        goal="Feed them",
        resistance="Monks",
        cost="Pride",
        conditions=(plans.Condition(text="The granary is open"),),
        first_chapter=1,
    )
    course, hire = plans.Course(arc=arc), Crew(troupe, lambda _: None).hire
    sitting = Sitting(Steering(**steering), engine, course, Standing(_origin()), _ROSTER, hire)
    return sitting, troupe.asked


def saying(**given):
    """The usual scripted answers, with these keys replaced wherever an answer has them."""

    def answer(prompt):
        usual = json.loads(book_prose.answer(prompt))
        keys = (*usual, "speech", "secrets", "threads") if "facts" in usual else usual
        return json.dumps(usual | {key: given[key] for key in keys if key in given})

    return answer
