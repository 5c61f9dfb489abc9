"""A small book's standing, with a dead man, a lost sword and a secret, to plan against."""

import json

from support import book_plots
from support.troupe import Troupe, within
from taleloom.runtime.canon.ledger import Assertion, Deed, Delta, Mention, Statement, ThreadMove
from taleloom.studio.agents import Crew, load_roster
from taleloom.studio.books.plans import Arc, Change, Condition, Contract, Course, StoryEngine
from taleloom.studio.books.records import Chapter, Origin, Steering
from taleloom.studio.books.sitting import Sitting
from taleloom.studio.books.standing import Standing
from taleloom.studio.spending import Spending

ROSTER = load_roster()
FORGERY = Statement(value="Bram forged the lighthouse deed.", secret="deed")
LEARNS = Change(
    relation="fact", subject="", value=FORGERY.value, secret="deed", learned_by=("Mara",)
)
ENGINE = StoryEngine.model_validate(
    {key: value for key, value in book_plots.ENGINE.items() if key in StoryEngine.model_fields}
)
WORLD = Delta(
    entities=(
        Mention(name="Mara", kind="person", aliases=("the ferrywoman",)),
        *(Mention(name=n, kind="person") for n in ("Bram", "Ines", "Odo", "Tomas Reed", "老周")),
        *(Mention(name=n, kind="item") for n in ("the sword", "the key", "the seal", "青霜剑")),
    ),
    claims=(
        *(Assertion(subject=n, relation="status", value="dead") for n in ("Tomas Reed", "老周")),
        *(Assertion(subject=n, relation="status", value="lost") for n in ("the sword", "青霜剑")),
        Assertion(subject="the key", relation="owned_by", value="Bram"),
        Assertion(subject="the seal", relation="owned_by", value="Ines"),
        Assertion(**dict(FORGERY), known_by=("Bram",), shown=False),
        Assertion(value="A wreck blocks the northern channel.", secret="wreck", shown=False),
    ),
)


def contract(**changes):
    said = book_plots.contract(2) | {"threads": (), "meets": ()}
    return Contract.model_validate(said | changes)


def chapter(number, *claims, threads=(), **changes):
    told = contract(**{"conflict": "ordeal", "hook": "desire"} | changes)
    if number % 2 and not changes:
        told = contract(conflict="escape", hook="emotion")
    moves = tuple(ThreadMove(title=step.title) for step in threads)
    return Chapter(
        id=f"c{number}",
        parent="",
        number=number,
        summary=f"Day {number} passed.",
        length=100,
        contract=told,
        delta=Delta(claims=claims, events=(Deed(summary=f"Storm {number}."),), threads=moves),
        threads=threads,
        course=Course(),
        spent=Spending(),
        published_at=0,
    )


def sitting(
    model=book_plots.answer,
    *,
    chapters=None,
    finale=False,
    episodes=(),
    roster=ROSTER,
    directions=(),
    **steering,
):
    """With the prompts that each role is sent."""
    troupe = Troupe(plotter=model, reviewer=model)
    conditions = Condition(text="Mara pays."), Condition(text="Mara crosses.")
    told = {"title": "Debt", "goal": "Pay.", "resistance": "Bram.", "cost": "All."}
    arc = Arc(number=1, conditions=conditions, first_chapter=1, finale=finale, **told)
    origin = Origin(deltas=(WORLD,), episodes=episodes)
    standing = Standing(origin, [chapter(1)] if chapters is None else chapters)
    steered = Steering(chapters=steering.pop("wanted", 0), **steering)
    course, hire = Course(arc=arc, directions=directions), Crew(troupe, lambda _: None).hire
    return Sitting(steered, ENGINE, course, standing, roster, hire), troupe.asked


def amending(task, change):
    """The scripted model, with `change(answer, prompt)` over its answers to one task."""

    def model(prompt):
        said = book_plots.answer(prompt)
        if task not in within("task", prompt):
            return said
        changed = change(json.loads(said), prompt)
        return changed if isinstance(changed, str) else json.dumps(changed)

    return model
