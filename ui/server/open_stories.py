"""The stories that are open. One stays open while a tab watches it or a move is under way."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from ...runtime.errors import DeletedStoryError
from ...runtime.story import Story
from .reloading import Reloader

if TYPE_CHECKING:
    from .spaces import Space


class OpenStories:
    """`host` is the space of the story's owner. In any other, the story is missing."""

    def __init__(self) -> None:
        self._stories: dict[str, Story] = {}
        self._reloaders: dict[str, Reloader] = {}
        self._holds: Counter[str] = Counter()
        # A deadline that is brought forward is what ends a visit to a story that is deleted.
        self._visits: dict[asyncio.Timeout, str] = {}
        self._door = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def open(self, host: "Space", id: str) -> AsyncIterator[Story]:
        async with self._door:
            if id not in self._stories:
                self._stories[id] = story = await Story.open(host.store, id, host.models.lineup)
                self._reloaders[id] = Reloader(story, host.store, host.shelf)
                self.run(story, story.resume())
            elif (await asyncio.to_thread(host.store.catalog.summary, id)).deleted_at:
                raise DeletedStoryError
            self._holds[id] += 1
        visit = asyncio.timeout(None)
        try:
            async with visit:
                self._visits[visit] = id
                yield self._stories[id]
        except TimeoutError:
            if visit.expired():
                raise DeletedStoryError from None
            raise
        finally:
            self._visits.pop(visit, None)
            self._spawn(self._release(id))

    def reloader(self, story: Story) -> Reloader:
        return self._reloaders[story.id]

    async def delete(self, host: "Space", id: str) -> None:
        """A reply under way is stopped and kept, and whoever has the story open is told."""
        async with self._door:
            await asyncio.to_thread(host.store.catalog.delete, id)
            if story := self._stories.get(id):
                story.stop()
            for visit in [visit for visit, story_id in self._visits.items() if story_id == id]:
                del self._visits[visit]
                visit.reschedule(0)

    def run(self, story: Story, move: Coroutine[Any, Any, None]) -> None:
        """Carry a move through, whatever becomes of the socket that asked for it."""

        async def held() -> None:
            try:
                await move
            finally:
                await self._release(story.id)

        self._holds[story.id] += 1
        self._spawn(held())

    async def close(self) -> None:
        await asyncio.gather(*(reloader.close() for reloader in self._reloaders.values()))
        await asyncio.gather(*(story.close() for story in self._stories.values()))
        await asyncio.gather(*self._tasks)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _release(self, id: str) -> None:
        # A timer may have the narrator writing, with no tab and no move to hold the story open.
        await self._stories[id].idle()
        async with self._door:
            self._holds[id] -= 1
            if not self._holds[id]:
                del self._holds[id]
                await self._reloaders.pop(id).close()
                await self._stories.pop(id).close()
