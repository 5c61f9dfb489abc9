"""What the writer is told. Its size does not grow with the book."""

from collections.abc import Iterator

from ....runtime.canon.questions import tagged
from ....runtime.prompt.budget import ContextLayer, pack
from ....runtime.prompt.tokens import count_tokens
from ...style import guide
from .. import briefing
from ..changes import wanted
from ..knowing import hidden
from ..plans import Contract, Plan
from ..sitting import Sitting

_CEILING = 5000
KEY = """\
<known> is what the viewpoint knows. Nobody says, thinks or acts on a thing under <hidden> that is \
unknown to them, and the reader is not told one, unless <must-happen> gives it away. What is under \
<must-happen> is shown as it happens: a death, a loss or a handing over in narration, and not only \
in speech. Those under <gone> cannot act or be used, though they may be \
remembered. No one of <rules> is broken, and each use of an ability is seen to cost. Use no phrase \
under <banned>."""


def brief(sitting: Sitting, contract: Contract, plan: Plan, room: int) -> dict[str, str]:
    """The task is always whole. The background gets what it leaves of `room`."""
    standing, steering, ledger = sitting.standing, sitting.steering, sitting.standing.ledger
    task = _task(sitting, contract, plan)
    about = f"{briefing.subject_of(contract)} {task['beats']}"
    budget = max(min(room - count_tokens(tagged(task)), _CEILING), 0)
    known = standing.known_to(contract.viewpoint, about, contract.cast)
    lore = (f"{each.name}: {each.text}" for each in standing.lore(about) if not each.hidden)
    layers = [
        ContextLayer("gone", 0.06, map(ledger.sentence, briefing.ended(ledger))),
        ContextLayer("hidden", 0.1, _hidden(sitting, contract, about)),
        ContextLayer("banned", 0.05, steering.banned),
        ContextLayer("style", 0.08, guide(steering.style).splitlines() if steering.style else ()),
        ContextLayer("cast", 0.08, briefing.people(sitting, contract.cast).splitlines()),
        ContextLayer("names", 0.05, briefing.names_told(ledger, about)),
        ContextLayer("known", 0.17, (briefing.fact_told(ledger, claim) for claim in known)),
        ContextLayer("story-so-far", 0.17, standing.story_so_far(about)),
        ContextLayer("lore", 0.14, lore),
    ]
    parts = {name: "\n".join(lines) for name, lines in pack(layers, budget).items()}
    return parts | {"last-ending": briefing.ending(standing, budget // 10)} | task


def _hidden(sitting: Sitting, contract: Contract, about: str) -> Iterator[str]:
    standing, ledger = sitting.standing, sitting.standing.ledger
    ids = {claim.id for claim in hidden(ledger)}
    for claim in (each for each in standing.facts(about, contract.cast) if each.id in ids):
        unaware = [name for name in contract.cast if not standing.knows(name, claim)]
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
    return {
        "premise": steering.premise,
        "intent": "\n".join(filter(None, (engine.experience, steering.intent, steering.focus))),
        "rules": briefing.laws(engine),
        "episodes-to-retell": "\n".join(sitting.standing.untold[: contract.retells]),
        "aims": "\n".join(f"{key}: {value}" for key, value in aims.items() if value),
        "beats": "\n".join(f"{b.actor}: {b.action} Then: {b.reaction}" for b in plan.beats),
        "must-happen": "\n".join(must),
    }
