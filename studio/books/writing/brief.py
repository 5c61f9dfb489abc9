"""What the writer is told. Its size does not grow with the book."""

from collections.abc import Iterator

from ....runtime.canon.ledger.relations import DEAD, GONE, STATUS
from ....runtime.canon.observer.briefing import tagged
from ....runtime.prompt.budget import ContextLayer, pack
from ....runtime.prompt.tokens import count_tokens
from ....spec.keywords import fold
from ...style import guide
from ..plans import Contract, Plan
from ..sitting import Sitting
from ..wording import last_ending, wanted

_CEILING = 5000
KEY = """\
<known> is all that the viewpoint knows. Nothing under <hidden> may be said, thought or narrated, \
unless <must-happen> gives it away. Those under <gone> cannot act or be used, though they may be \
remembered. No one of <rules> is broken, and each use of an ability is seen to cost. Use no phrase \
under <banned>."""


def brief(sitting: Sitting, contract: Contract, plan: Plan, room: int) -> str:
    """The task is always whole. The background gets what it leaves of `room`."""
    standing, steering, engine = sitting.standing, sitting.steering, sitting.engine
    task = _task(sitting, contract, plan)
    about = " ".join((contract.goal, contract.obstacle, contract.place, task["beats"]))
    names = contract.viewpoint, *contract.cast
    budget = max(min(room - count_tokens(tagged(task)), _CEILING), 0)
    ledger, facts = standing.ledger, list(standing.facts(about, names))
    gone = (c for c in facts if c.relation == STATUS and fold(c.value) in (DEAD, *GONE))
    known = standing.known_to(contract.viewpoint, about, names)
    cast = (
        f"{c.name}. Wants: {c.wants} Method: {c.method} Fears: {c.fears} Never: {c.boundary}"
        for c in engine.cast
        if c.name in names
    )
    layers = [
        ContextLayer("gone", 0.07, map(ledger.sentence, gone)),
        ContextLayer("hidden", 0.1, _hidden(sitting, contract, about)),
        ContextLayer("banned", 0.06, steering.banned),
        ContextLayer("style", 0.08, guide(steering.style).splitlines() if steering.style else ()),
        ContextLayer("cast", 0.08, cast),
        ContextLayer("known", 0.18, map(ledger.sentence, known)),
        ContextLayer("story-so-far", 0.18, standing.story_so_far(about)),
        ContextLayer(
            "lore", 0.15, (f"{e.name}: {e.text}" for e in standing.lore(about) if not e.hidden)
        ),
    ]
    parts = {name: "\n".join(lines) for name, lines in pack(layers, budget).items()}
    return tagged(parts | {"last-ending": last_ending(standing, budget // 10)} | task)


def _hidden(sitting: Sitting, contract: Contract, about: str) -> Iterator[str]:
    standing, ledger = sitting.standing, sitting.standing.ledger
    names = list(dict.fromkeys((contract.viewpoint, *contract.cast)))
    guarded = {claim.id for claim in ledger.guarded()}
    for claim in standing.facts(about, names):
        if claim.id in guarded:
            said = standing.statement(claim)
            unaware = [name for name in names if ledger.kept_from(ledger.id_of(name), said)]
            if not ledger.shown.holds(claim.subject, claim.relation, claim.value):
                unaware.append("the reader")
            if unaware:
                yield f"{ledger.sentence(claim)} (unknown to {', '.join(unaware)})"
    yield from (f"{each.name}: {each.text}" for each in standing.lore(about) if each.hidden)


def _task(sitting: Sitting, contract: Contract, plan: Plan) -> dict[str, str]:
    steering, engine, arc = sitting.steering, sitting.engine, sitting.course.arc
    conditions = enumerate(arc.conditions if arc else ())
    aims = {
        "Number": str(sitting.standing.number),
        "Title": contract.title,
        "Genre": steering.genre,
        "Viewpoint": contract.viewpoint,
        "Cast": ", ".join(contract.cast),
        "Place": contract.place,
        "Goal": contract.goal,
        "Obstacle": contract.obstacle,
        "Choice": contract.choice,
        "Payoff": contract.payoff,
        "Next pressure": contract.next_pressure,
        "New to the reader": ", ".join(contract.introduces),
        "Language": steering.language,
        "Length": f"about {steering.length} words (characters, in a script without spaces)",
    }
    must = (
        *map(wanted, contract.changes),
        *(f"Thread to {step.move.replace('_', ' ')}: {step.title}" for step in contract.threads),
        *(each.text for n, each in conditions if n in contract.meets),
    )
    costs = (f"{each.name} costs: {each.cost}" for each in engine.abilities)
    return {
        "intent": "\n".join(filter(None, (engine.experience, steering.intent, steering.focus))),
        "rules": "\n".join((*engine.rules, *costs)),
        "episodes-to-retell": "\n".join(sitting.standing.untold[: contract.retells]),
        "aims": "\n".join(f"{key}: {value}" for key, value in aims.items() if value),
        "beats": "\n".join(f"{b.actor}: {b.action} Then: {b.reaction}" for b in plan.beats),
        "must-happen": "\n".join(must),
    }
