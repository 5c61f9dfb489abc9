"""A book from what a creator has confirmed of their notes."""

from ....runtime.asking import refused
from ....runtime.store.works import Works
from ...notes.confirmed import confirmed, delta_of
from ...notes.contents import Contents
from ..records import Lore, Origin


def of_notes(works: Works, id: str) -> Origin:
    contents = Contents(works, id)
    if not (kept := list(confirmed(contents.finds))):
        raise refused("Starting from these notes", "none of their findings is confirmed yet")
    said = [each for _, each in kept]
    described = (each for each in said if each.sort == "entity" and each.text)
    return Origin(
        kind="notes",
        name=contents.head.title,
        deltas=tuple(delta_of(each, find.id, find.sightings[0].quote) for find, each in kept),
        lore=(
            *(Lore(name="A rule", text=each.text) for each in said if each.sort == "rule"),
            *(Lore(name=e.subject, text=e.text, keywords=(e.subject,)) for e in described),
        ),
        past=tuple(each.text for each in said if each.sort == "event"),
    )
