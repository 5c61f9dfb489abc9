"""Opening the next arc, and looking again at where the book might go."""

from itertools import islice
from typing import Any, Literal

from ....runtime.canon.ledger import Event
from ....runtime.canon.proposing import UnfitError
from .. import briefing
from ..asking import Answer, about, ask
from ..plans import Arc, Condition, Course, Direction
from ..sitting import Sitting
from .small import small_arc

_MOST_CONDITIONS, _FEWEST_DIRECTIONS, _MOST_DIRECTIONS = 4, 2, 4
_EVENTS_SHOWN, _LAST_EPISODES = 12, 12
# About how many chapters an arc takes.
_USUAL_ARC = 6


class _Direction(Answer):
    text: str = about("one way that the whole book might end")
    status: Literal["possible", "supported", "endangered", "ruled_out"] = "possible"
    event: int = about("the one of <events> that rules it out, else 0", 0)


class _Arc(Answer):
    title: str
    goal: str
    resistance: str
    cost: str = about("what reaching the goal will cost")
    conditions: list[str] = about("one to four; each an event that a sentence of prose can show")
    directions: list[_Direction] = []
    exhausted: int = about("the one of <events> that shows a sign of exhaustion, else 0", 0)
    answer: str = about("in a finale, or if exhausted: the event that answers the question", "")


async def open_arc(sitting: Sitting) -> Course:
    standing, steering, old = sitting.standing, sitting.steering, sitting.course
    left = steering.chapters - len(standing.chapters) if steering.chapters else None
    retold = bool(standing.origin.episodes) and len(standing.untold) <= _LAST_EPISODES
    finale = steering.finish or retold or (left is not None and left <= _USUAL_ARC)
    events = [*islice(reversed(standing.ledger.events.values()), _EVENTS_SHOWN)][::-1]
    fixed: dict[str, Any] = {
        "number": old.arc.number + 1 if old.arc else 1,
        "first_chapter": standing.number,
    }

    def read(said: _Arc) -> Course:
        directions = _directions(said, old, events)
        if not (said.goal and said.resistance and said.cost and said.conditions):
            raise UnfitError("An arc needs a goal, a resistance, a cost and a condition.")
        last = finale or 0 < said.exhausted <= len(events)
        if not last and sum(each.status != "ruled_out" for each in directions) < _FEWEST_DIRECTIONS:
            raise UnfitError(f"At least {_FEWEST_DIRECTIONS} directions must stay open.")
        if last and not said.answer:
            raise UnfitError("This is the finale, so it needs an answer to the book's question.")
        texts = said.conditions[:_MOST_CONDITIONS] + [said.answer] * last
        conditions = tuple(Condition(text=text) for text in dict.fromkeys(texts))
        told = said.model_dump(include={"title", "goal", "resistance", "cost"})
        return Course(
            arc=Arc(**told, **fixed, conditions=conditions, finale=last), directions=directions
        )

    async with sitting.hire(agent := sitting.roster.agents["arc-planner"]) as proposer:
        if proposer.small:
            return await small_arc(proposer, sitting, fixed["number"], finale)
        last_words = standing.chapters[-1].contract.next_pressure if standing.chapters else ""
        subject, names = (
            f"{sitting.engine.question} {last_words}",
            [c.name for c in sitting.engine.cast],
        )
        archive = briefing.Archive(standing, subject, names, await briefing.room_in(proposer))
        task = f"Plan arc {fixed['number']}, which begins at chapter {standing.number}."
        if finale:
            task += " It is the finale: it answers the book's question, "
            task += "and cannot close until the open threads are paid off."
        task += f" About {max(left, 1)} chapters of the book are left." if left is not None else ""
        parts = {
            "wishes": briefing.wishes(steering),
            "engine": briefing.engine_told(sitting.engine),
            "signs-of-exhaustion": "\n".join(sitting.engine.exhaustion),
            "people": briefing.people(sitting),
            **archive.parts,
            "last-arc": briefing.arc_told(old.arc),
            "directions": "\n".join(f"- {d.text} [{d.status}]" for d in old.directions),
            "events": briefing.numbered(event.summary for event in events),
            "open-threads": briefing.threads_told(standing),
            "episodes-to-tell": briefing.episodes_told(standing.untold),
            "left-behind": last_words,
            "task": task,
        }
        return await ask(proposer, agent, parts, _Arc, read)


def _directions(said: _Arc, old: Course, events: list[Event]) -> tuple[Direction, ...]:
    """Only a published event rules one out, and then it stays so."""
    closed = {each.text: each for each in old.directions if each.status == "ruled_out"}

    kept: dict[str, Direction] = {}
    for each in said.directions:
        if not each.text or each.text in closed:
            continue
        if each.status == "ruled_out" and 0 < each.event <= len(events):
            because = events[each.event - 1].id
            closed[each.text] = Direction(text=each.text, status="ruled_out", because=because)
        else:
            status = "endangered" if each.status == "ruled_out" else each.status
            kept[each.text] = Direction(text=each.text, status=status)
    return *[*kept.values()][:_MOST_DIRECTIONS], *[*closed.values()][-_MOST_DIRECTIONS:]
