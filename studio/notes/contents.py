"""A set of notes as it stands, read from its log."""

from functools import cached_property

from ...runtime.store.works import Works
from .merging import Find, merged
from .records import Added, Chunk, Corrected, Decided, Notebook, Read, Shelved, Sighting


class Contents:
    """Each part is read when it is first wanted. Raises `NoSuchWorkError`."""

    def __init__(self, works: Works, id: str) -> None:
        self._works, self._id = works, id
        self.head = works.head(id, Notebook)

    @cached_property
    def every_source(self) -> dict[str, Added]:
        """With those that have been taken out."""
        return {each.digest: each for each in self._works.records(self._id, Added)}

    @cached_property
    def sources(self) -> dict[str, Added]:
        away = {each.digest: each.away for each in self._works.records(self._id, Shelved)}
        return {key: each for key, each in self.every_source.items() if not away.get(key)}

    @cached_property
    def chunks(self) -> dict[str, Chunk]:
        return {chunk.id: chunk for each in self.sources.values() for chunk in each.chunks}

    def source_of(self, chunk: str) -> Added:
        return self.sources[chunk.partition(":")[0]]

    @cached_property
    def reads(self) -> list[Read]:
        return [r for r in self._works.records(self._id, Read) if r.chunks[0] in self.chunks]

    @cached_property
    def _latest(self) -> dict[str, Read]:
        return {chunk: each for each in self.reads for chunk in each.chunks}

    @property
    def unread(self) -> list[Chunk]:
        return [chunk for id, chunk in self.chunks.items() if id not in self._latest]

    @property
    def failed(self) -> dict[str, str]:
        """Why, for each chunk whose last reading failed."""
        return {id: each.failure for id, each in self._latest.items() if each.failure}

    @cached_property
    def sightings(self) -> list[Sighting]:
        """In the order of the notes, whichever call was answered first."""
        order = {id: number for number, id in enumerate(self.chunks)}
        found = {each.id: each for read in self.reads for each in read.sightings}
        return sorted(found.values(), key=lambda each: order[each.chunk])

    @cached_property
    def finds(self) -> list[Find]:
        decided, corrected = (
            self._works.records(self._id, Decided),
            self._works.records(self._id, Corrected),
        )
        return merged(
            self.sightings,
            {id: each.verdict for each in decided for id in each.sightings},
            {id: each.extract for each in corrected for id in each.sightings},
        )
