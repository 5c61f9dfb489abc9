"""A place suits the land around it, and two places agree on which way each lies."""

import re
from collections.abc import Iterator

from ....runtime.canon.findings import Finding
from ...concepts import Concept
from ..case import Case
from .reading import said, words

# What a land is, and what cannot be in it.
_AT_ODDS = (
    (words("landlocked"), words("sea ?port, seaside, seashore, ocean port, on the sea")),
    (words("desert, rainless, waterless, arid"), words("rain ?forest, jungle, swamp, marsh, bog")),
    (words("arctic, polar, tundra, ice sheet, icebound"), words("jungle, tropical, palm grove")),
    (words("tropical, equatorial"), words("tundra, permafrost, ice sheet, pack ice")),
)
_EXPLAINED = words(
    r"""magic\w*, enchant\w+, curse\w*, spell, despite, because, thanks to, fed by, warmed, kept,
    oasis, spring, dome, artificial, once, former\w*, dried, petrified, fossil\w*, underground,
    summit, peak, river, delta, island, portal"""
)
_BEARING = re.compile(r"\b((?:north|south)[ -]?(?:east|west)?|east|west) of (?:the )?", re.I)
_OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}


def check(case: Case) -> Iterator[Finding]:
    own = case.concept
    if own.kind != "place":
        return
    for whole in case.neighbours("located_in", "part_of"):
        for land, misfit in _AT_ODDS:
            what, quote = said(land, _opening(whole)), said(misfit, _opening(own))
            mixed = misfit.search(whole.definition) or _EXPLAINED.search(own.definition)
            if what and quote and not mixed:
                message = f"{own.name} (“{quote}”) cannot lie in {whole.name} (“{what}”)."
                yield Finding("geography", message, quote, f"{message} Move it, or say how it can.")
    if not _BEARING.search(own.definition):
        return
    for name, definition in case.earlier:
        for ways, quote in _bearings(own.definition, name):
            for theirs, told in _bearings(definition, own.name):
                if ways & theirs:
                    message = f"{own.name} is {quote}, yet {name} is {told}."
                    repair = f"{message} Put it {_OPPOSITE[min(ways & theirs)]} of {name}."
                    yield Finding("geography", message, quote, repair)


def _opening(concept: Concept) -> str:
    """What it is, before the definition goes on to what is near it or in it."""
    turn = r"[.;:]| (?:with|where|whose|that|which|beside|near|between|beyond|bordering|facing) "
    return re.split(turn, concept.definition, maxsplit=1)[0]


def _bearings(text: str, name: str) -> Iterator[tuple[set[str], str]]:
    name = name.lower().removeprefix("the ")
    for found in _BEARING.finditer(text):
        end = found.end() + len(name)
        if text[found.end() : end].lower() == name and not text[end : end + 1].isalnum():
            yield {way for way in _OPPOSITE if way in found[1].lower()}, text[found.start() : end]
