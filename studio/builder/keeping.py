"""Choosing as many concepts as were asked for."""

from collections import Counter
from heapq import nlargest
from math import ceil

from ..concepts import Concept
from ..review import keep_best
from .records import Kept, Outcome, Planned

_FEWEST_PEOPLE = 3


def kept_of(plan: Planned, outcomes: list[Outcome], wanted: int) -> Kept:
    written = {each.task: (each.concept, each.score or 0) for each in outcomes if each.concept}
    if len(written) <= wanted:
        short = f"Only {len(written)} of the {wanted} concepts asked for came through review."
        concepts = tuple(concept for concept, _ in written.values())
        return Kept(concepts=concepts, notes=(short,) if len(written) < wanted else ())
    scores = {concept.name: score for concept, score in written.values()}
    # A story needs a few people to meet, whatever their scores.
    people = [concept.name for concept, _ in written.values() if concept.kind == "person"]
    for name in nlargest(min(_FEWEST_PEOPLE, ceil(wanted / 3)), people, key=scores.__getitem__):
        scores[name] += 10
    needs = {
        written[task.id][0].name: [written[id][0].name for id in task.needs if id in written]
        for task in plan.tasks
        if task.id in written
    }
    scored = [(concept, scores[concept.name]) for concept, _ in written.values()]
    top = keep_best(scored, wanted / len(written), needs)
    return Kept(concepts=_trimmed(top, wanted, scores, needs))


def _trimmed(
    top: list[Concept], wanted: int, scores: dict[str, float], needs: dict[str, list[str]]
) -> tuple[Concept, ...]:
    """What the best depend on has joined them, so the weakest that nothing depends on make room.

    There always is one, since a concept depends only on earlier ones.
    """
    rests = {each.name: {*needs[each.name], *(edge.to for edge in each.edges)} for each in top}
    load = Counter(name for names in rests.values() for name in names)
    while len(rests) > wanted:
        free = (name for name in reversed(rests) if not load[name])
        load.subtract(rests.pop(min(free, key=scores.__getitem__)))
    return tuple(each for each in top if each.name in rests)
