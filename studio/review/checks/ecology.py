"""Whatever lives has a place and a living."""

import re
from collections.abc import Iterator

from ....runtime.canon.findings import Finding
from ...concepts import Concept
from ...network.wording import stated
from ..case import Case
from .reading import said, words

_A_PEOPLE = re.compile(r"(?:an?|the) (?:[\w-]+,? ){0,3}(?:tribe|race|species|folk)\b", re.I)
_HOME = words(
    r"""live, living, dwell\w*, inhabit\w*, native, home\w*, nest\w*, roam\w*, nomad\w*, wander\w*,
    settle\w*, haunt\w*, (?:in|on|under|beneath|along|among|from|across) the"""
)
_LIVING = words(
    r"""eat\w*, feed\w*, fed, food, diet, prey\w*, graz\w+, hunt\w*, fish\w*, farm\w*, herd\w*,
    gather\w*, forag\w+, harvest\w*, grow\w*, trad\w+, sell\w*, barter\w*, raid\w*, scaveng\w+,
    salvag\w+, tribute, drink\w*, devour\w*, subsist\w*, lives? (?:on|off|by), earn\w*, filter\w*"""
)
_NEEDS_NONE = words("spirit, ghost, undead, machine, automaton, automata, robot, golem, extinct")
# The lists above are English, so their silence means nothing in another language.
_ENGLISH = words("the, and, who, that, with, which, their, of")


def check(case: Case) -> Iterator[Finding]:
    own = case.concept
    if own.kind == "group" and not _A_PEOPLE.match(own.definition):
        return
    yield from _starved(case)
    lineage = [own, *case.reach("is_a", "part_of")]
    text = " ".join(each.definition for each in lineage)
    if _NEEDS_NONE.search(text) or not _ENGLISH.search(own.definition):
        return
    near = [*case.neighbours(), *lineage]
    placed = any(each.kind == "place" for each in near) or _has(lineage, "located_in")
    lacks = {
        "place to live": not (placed or said(_HOME, text)),
        "food or livelihood": not (_has(lineage, "requires") or said(_LIVING, text)),
    }
    if missing := [name for name, lacking in lacks.items() if lacking]:
        message = f"{own.name} has no {' and no '.join(missing)}."
        repair = f"{message} Say where it lives, and on what."
        yield Finding("ecology", message, own.name, repair, "error" if missing[1:] else "warning")


def _starved(case: Case) -> Iterator[Finding]:
    own = case.concept
    for edge in own.edges:
        needed = edge.relation == "requires" and case.setting.get(edge.to)
        if not needed or needed.kind == "event" or needed.until is None or own.since is None:
            continue
        # A place that has ended may still be lived in, as a ruin.
        if needed.kind != "place" and needed.until < own.since:
            message = f"{own.name} lives on {needed.name}, which is gone by {needed.until}."
            yield Finding("ecology", message, stated(edge), f"{message} Give it another living.")


def _has(concepts: list[Concept], relation: str) -> bool:
    return any(edge.relation == relation for each in concepts for edge in each.edges)
