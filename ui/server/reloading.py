"""Keeping an open story in step with its world's files, from when a tab first shows it."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ...runtime.asking import refused
from ...runtime.errors import StoreError
from ...runtime.store import Store
from ...runtime.store.pinning import version_of
from ...runtime.story import Story
from ...runtime.watching import saved_at, versions
from ...spec.package import Package
from ...spec.problems import LoadError, Problem
from .protocol.story import ProblemView, WorldFiles
from .published import publication_id
from .shelf import Shelf, may_read_source

_MOST_PROBLEMS = 50
_log = logging.getLogger(__name__)


class Reloader:
    """Only a story that has the files' version follows a save. Any other moves when asked to."""

    def __init__(self, story: Story, store: Store, shelf: Shelf) -> None:
        self._story, self._store, self._shelf = story, store, shelf
        self._tabs: list[asyncio.Queue[Any]] = []
        self._watching: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self._following = False
        # Problems quote a world's source.
        self._is_open = False
        self._offered: Package | None = None
        # The id of its world in the server's library, if it was begun from there.
        self._published: str | None = None
        self._files: WorldFiles | None = None

    @contextmanager
    def telling(self, tab: asyncio.Queue[Any]) -> Iterator[None]:
        self._tabs.append(tab)
        if self._files:
            tab.put_nowait(self._files)
        self._watching = self._watching or asyncio.create_task(self._watch())
        try:
            yield
        finally:
            self._tabs.remove(tab)

    async def move_on(self) -> None:
        async with self._turn:
            offered = self._offered
            if self._published:
                offered = await asyncio.to_thread(self._store.publications.package, self._published)
            if offered is None:
                raise refused("Updating the world", "there is no other version to move to")
            await self._change_to(offered)

    async def close(self) -> None:
        if self._watching:
            self._watching.cancel()
            await asyncio.wait([self._watching])

    async def _watch(self) -> None:
        try:
            summary = await asyncio.to_thread(self._store.catalog.summary, self._story.id)
            if published := publication_id(summary.world):
                await self._offer_published(published)
                return
            path = await asyncio.to_thread(self._shelf.playable, summary.world)
        except (LoadError, StoreError):
            self._tell()  # The story has its own copy of a world that is gone.
            return
        self._is_open = may_read_source(summary.world)
        async with aclosing(versions(path, at_once=True)) as saves:
            await self._consider(path, await anext(saves), summary.played_at)
            async for version in saves:
                await self._consider(path, version)

    async def _offer_published(self, id: str) -> None:
        """It is looked for once, as the story opens. The player decides."""
        self._published = id
        newer = await asyncio.to_thread(self._store.publications.newer_than, id, self._story.id)
        self._tell(other=newer and newer.digest, is_news=bool(newer))

    async def _consider(self, path: Path, version: Package | LoadError, since: float = 0) -> None:
        """Files that were last saved before `since` are no news, though they may differ."""
        async with self._turn:
            try:
                if isinstance(version, LoadError):
                    self._offered = None
                    there = await asyncio.to_thread(path.exists)
                    return self._tell(problems=_views(version.problems, path) if there else [])
                package = await asyncio.to_thread(self._story.fitted, version)
                if await asyncio.to_thread(self._store.is_current, self._story.id, package):
                    self._following, self._offered = True, None
                    self._tell()
                elif self._following:
                    await self._change_to(package)
                else:
                    digest = (await asyncio.to_thread(version_of, package)).digest
                    is_news = await asyncio.to_thread(saved_at, path, package.media) > since
                    self._offered = package
                    self._tell(other=digest, is_news=is_news)
            except (LoadError, OSError, StoreError) as error:
                self._tell_of(error, path)
            except Exception as error:
                _log.exception("A reload failed")
                self._tell_of(error, path)

    async def _change_to(self, package: Package) -> None:
        await self._story.change_world(package)
        self._following, self._offered = True, None
        self._tell(reloaded=True)

    def _tell_of(self, error: Exception, path: Path) -> None:
        problem = ProblemView(file=path.name, line=1, message=str(error), hint="")
        is_load = isinstance(error, LoadError)
        self._tell(problems=_views(error.problems, path) if is_load else [problem])

    def _tell(self, **facts: Any) -> None:
        files = WorldFiles(**(facts if self._is_open else facts | {"problems": []}))
        if files != self._files:
            for tab in self._tabs:
                tab.put_nowait(files)
        self._files = files.model_copy(update={"reloaded": False})


def _views(problems: tuple[Problem, ...], world: Path) -> list[ProblemView]:
    errors = [problem for problem in problems if problem.severity == "error"]
    return [
        ProblemView(file=_short(p.file, world), line=p.line, message=p.message, hint=p.hint)
        for p in errors[:_MOST_PROBLEMS]
    ]


def _short(file: str, world: Path) -> str:
    for folder in world, world.parent:
        with suppress(ValueError):
            if (inside := Path(file).relative_to(folder)).name:
                return inside.as_posix()
    return Path(file).name
