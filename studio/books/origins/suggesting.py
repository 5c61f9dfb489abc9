"""The title, language and premise that a source suggests, for the author to keep or change."""

from typing import NamedTuple

from ....runtime.store import Store
from ....runtime.store.works import Works
from ....spec.package import Package
from ....spec.world import World
from ...notes.confirmed import confirmed
from ...notes.contents import Contents
from ...notes.world import language_of
from ...worldmaking import plain
from .protagonist import language_in

_LONGEST_LINE, _LONGEST_PREMISE = 200, 600


class Suggested(NamedTuple):
    title: str
    language: str
    premise: str


def suggested_by_world(package: Package) -> Suggested:
    return _by(package.world, "")


def suggested_by_story(store: Store, id: str) -> Suggested:
    return _by(store.load(id).world, store.catalog.summary(id).title)


def suggested_by_notes(works: Works, id: str) -> Suggested:
    contents = Contents(works, id)
    said = (each for _, each in confirmed(contents.finds) if each.sort == "entity" and each.text)
    premise = " ".join(f"{each.subject}: {each.text}" for each in said)
    language = language_of("".join(each.text[:200] for each in contents.chunks.values()))
    return _fitted(contents.head.title, language, premise)


def _by(world: World, title: str) -> Suggested:
    return _fitted(title or world.name, language_in(world), world.description)


def _fitted(title: str, language: str, premise: str) -> Suggested:
    premise = plain.shortened(premise.strip(), _LONGEST_PREMISE)
    return Suggested(title[:_LONGEST_LINE], language[:_LONGEST_LINE], premise)
