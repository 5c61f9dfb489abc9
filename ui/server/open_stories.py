"""The stories that are open. One stays open while a tab watches it or a move is under way.

It is open in one process at a time, which holds the hub's lock on it for as long.
"""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ...runtime.errors import DeletedStoryError
from ...runtime.hub import Hub
from ...runtime.story import Story
from .relay import ElsewhereError
from .reloading import Reloader

if TYPE_CHECKING:
    from .spaces import Space

_DELETED = "story-deleted"


@dataclass
class _Home:
    story: Story | None = None
    reloader: Reloader | None = None
    # Held while it is opened or closed.
    door: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Visits and moves, and then the moves alone.
    holds: int = 0
    moves: int = 0
    # A deadline that is brought forward is what ends a visit.
    visits: set[asyncio.Timeout] = field(default_factory=set)
    # How often the visits have been ended, and why last.
    endings: int = 0
    ended_by: type[Exception] = ElsewhereError
    # Its lock went with the connection to the database.
    lost: bool = False


class OpenStories:
    """`host` is the space of the story's owner. In any other, the story is missing."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._homes: dict[str, _Home] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self.draining = False
        hub.listen(_DELETED, self._hear_of_deletion)
        hub.listen(Hub.LOST, lambda _sender, _message: self._lose_all())

    def __len__(self) -> int:
        return len(self._homes)

    @property
    def busy(self) -> int:
        """How many have a move under way."""
        return sum(bool(home.moves) for home in self._homes.values())

    @asynccontextmanager
    async def open(self, host: "Space", id: str) -> AsyncIterator[Story]:
        """Raises `ElsewhereError`, for the relay to catch, if another process has it."""
        if self.draining:
            raise ElsewhereError
        home, visit = self._homes.setdefault(id, _Home()), asyncio.timeout(None)
        home.holds += 1
        try:
            async with home.door:
                endings = home.endings
                story = await self._enter(home, host, id)
            # It came in too late to be sent away with the others.
            if home.endings != endings:
                raise home.ended_by
            async with visit:
                home.visits.add(visit)
                yield story
        except TimeoutError:
            if visit.expired():
                raise home.ended_by from None
            raise
        finally:
            home.visits.discard(visit)
            self._spawn(self._release(id))

    def reloader(self, story: Story) -> Reloader:
        reloader = self._homes[story.id].reloader
        assert reloader
        return reloader

    async def delete(self, host: "Space", id: str) -> None:
        """A reply under way is stopped and kept, and whoever has the story open is told."""
        await asyncio.to_thread(host.store.catalog.delete, id)
        self._hub.send(_DELETED, id)
        if home := self._homes.get(id):
            async with home.door:
                _evict(home, DeletedStoryError)

    def run(self, story: Story, move: Coroutine[Any, Any, None]) -> None:
        """Carry a move through, whatever becomes of the socket that asked for it."""

        async def held() -> None:
            try:
                await move
            finally:
                home.moves -= 1
                await self._release(story.id)

        home = self._homes[story.id]
        home.holds, home.moves = home.holds + 1, home.moves + 1
        self._spawn(held())

    async def drain(self) -> None:
        """Opens no more, and lets go of each story once its reply is done."""
        self.draining = True
        while self._homes:
            # A moment's wait also lets the last events of a reply go out.
            quiet = [home for home in self._homes.values() if not _is_writing(home)]
            await asyncio.sleep(0.05)
            for home in quiet:
                if not _is_writing(home):
                    _evict(home, ElsewhereError)

    async def close(self) -> None:
        """What has come of a reply is kept."""
        self.draining = True
        stories = [home.story for home in self._homes.values() if home.story]
        for home in self._homes.values():
            _evict(home, ElsewhereError)
        await asyncio.gather(*(story.close() for story in stories))
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def _enter(self, home: _Home, host: "Space", id: str) -> Story:
        if home.lost or self.draining:
            raise ElsewhereError
        if home.story:
            if (await asyncio.to_thread(host.store.catalog.summary, id)).deleted_at:
                raise DeletedStoryError
            return home.story
        if (holder := await self._hub.claim(_lock(id))) != self._hub.address:
            raise ElsewhereError(holder)
        home.story = story = await Story.open(host.store, id, host.models.lineup)
        home.reloader = Reloader(story, host.store, host.shelf)
        self.run(story, story.resume())
        return story

    async def _release(self, id: str) -> None:
        home = self._homes[id]
        # A timer may have the narrator writing, with no tab and no move to hold the story open.
        if home.story:
            await home.story.idle()
        async with home.door:
            home.holds -= 1
            if home.holds:
                return
            story, reloader, home.story, home.reloader = home.story, home.reloader, None, None
            try:
                if story and reloader:
                    await reloader.close()
                    await story.close()
            finally:
                await self._hub.release(_lock(id))
                home.lost = False
                if not home.holds:
                    del self._homes[id]

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _hear_of_deletion(self, sender: int, id: str) -> None:
        if sender != self._hub.address and (home := self._homes.get(id)):
            _evict(home, DeletedStoryError)

    def _lose_all(self) -> None:
        """Another process may have them by now. The store refuses a commit from a stale head."""
        for home in self._homes.values():
            home.lost = True
            _evict(home, ElsewhereError)
            if home.story:
                self._spawn(home.story.close())


def _is_writing(home: _Home) -> bool:
    return bool(home.moves or (home.story and home.story.is_writing))


def _evict(home: _Home, why: type[Exception]) -> None:
    if home.story:
        home.story.stop()
    home.endings, home.ended_by = home.endings + 1, why
    while home.visits:
        home.visits.pop().reschedule(0)


def _lock(story: str) -> str:
    return f"story {story}"
