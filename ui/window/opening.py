"""Which story `taleloom play` plays."""

from dataclasses import dataclass
from pathlib import Path

from ...runtime.errors import NoSuchStoryError
from ...runtime.library import world_id
from ...runtime.models.roles import ModelSource
from ...runtime.store import Store
from ...runtime.story import Story
from ...spec.package import Package


@dataclass(frozen=True, slots=True)
class Opening:
    store: Store
    path: Path
    package: Package
    # None begins a new one.
    story: str | None

    async def open(self, models: ModelSource) -> Story:
        if self.story is None:
            return await Story.begin(self.store, self.package, models, source=world_id(self.path))
        story = await Story.open(self.store, self.story, models)
        await story.change_world(self.package)
        return story


def last_story(store: Store, path: Path, name: str) -> str | None:
    """The name must match too: folders in two places may hold different worlds under one id."""
    world = world_id(path), name
    return next((s.id for s in store.catalog.summaries() if (s.world, s.name) == world), None)


def named_story(store: Store, path: Path, name: str) -> str:
    """By its title, its id, or the beginning of its id."""
    ours = [story for story in store.catalog.summaries() if story.world == world_id(path)]
    found = [story for story in ours if story.id.startswith(name) or story.title == name]
    if len(found) == 1:
        return found[0].id
    cause = "More than one story" if found else "No story"
    listed = [f"  {s.id[:8]}  turn {s.turn}  {s.title}".rstrip() for s in (found or ours)[:20]]
    hint = "\n".join(["Choose from:", *listed]) if listed else "It has none yet."
    raise NoSuchStoryError(f"{cause} of this world goes by '{name}'. {hint}")
