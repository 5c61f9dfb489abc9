"""What `import taleloom` offers. Its classes wrap the internal ones, which are free to change."""

import asyncio
import os
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..spec import loading
from ..spec.package import Package
from ..spec.problems import LoadError, Problem
from ..spec.values import whole
from . import story as playing
from .errors import RefusedError, StoreError
from .library import find_world, world_id
from .models import Connection, Model, ModelError, open_model
from .models.model import Chunk, Finish, Request, Text
from .models.roles import only
from .steps import Act, Persona, Say, Setup
from .store import Store
from .store.database import require_database

__all__ = [
    "LoadError",
    "ModelError",
    "Problem",
    "RefusedError",
    "StoreError",
    "Story",
    "World",
    "begin_story",
    "check_world",
    "load_world",
    "open_story",
]

_Place = str | os.PathLike[str]
_Narrate = Callable[[list[Any]], Awaitable[str]]


class World:
    """A world with no errors, from `load_world`."""

    def __init__(self, package: Package, id: str) -> None:
        self._package, self._id = package, id

    @property
    def name(self) -> str:
        return self._package.world.name

    @property
    def warnings(self) -> list[Problem]:
        return list(self._package.warnings)


def load_world(world: _Place) -> World:
    """From a path or a world's name. Raises `LoadError` if any problem is an error."""
    path = find_world(os.fspath(world))
    return World(loading.load_world(path), world_id(path))


def check_world(world: _Place) -> list[Problem]:
    """Every error and warning, as `taleloom check` finds them."""
    try:
        return load_world(world).warnings
    except LoadError as error:
        return list(error.problems)


class Story:
    """A story in play, from `begin_story` or `open_story`. Each move is saved as it returns."""

    def __init__(self, story: playing.Story) -> None:
        self._story, self._closed = story, False
        # Words said at once would share a reply, and be discarded together.
        self._saying = asyncio.Lock()

    @property
    def id(self) -> str:
        return self._story.id

    @property
    def text(self) -> str:
        """The latest narration, without its directives."""
        return self._story.line.latest_reply().head.text

    @property
    def variables(self) -> dict[str, Any]:
        """A copy of them all, those hidden from the player too."""
        return deepcopy(self._story.state.variables)

    @property
    def ending(self) -> str | None:
        return self._story.state.ending

    async def say(self, text: str) -> str:
        """The narrator's reply. If it fails or is cancelled, the words are not kept."""
        async with self._saying:
            story = self._open()
            try:
                await story.play(Say(text))
            except (ModelError, StoreError, asyncio.CancelledError):
                with suppress(StoreError):
                    await story.discard()
                raise
            return self.text

    async def act(self, action: str, choice: Any = None) -> None:
        await self._open().play(Act(action, choice))

    async def regenerate(self) -> str:
        await self._open().regenerate()
        return self.text

    async def undo(self) -> None:
        await self._open().undo()

    def _open(self) -> playing.Story:
        if self._closed:
            raise StoreError("This story is closed. Make its moves inside the `async with` block.")
        return self._story

    async def _close(self) -> None:
        self._closed = True
        await self._story.close()


@asynccontextmanager
async def begin_story(
    world: World,
    model: _Place | _Narrate,
    *,
    base_url: str | None = None,
    key: str | None = None,
    database: _Place | None = None,
    player: str = "",
    seed: str | None = None,
) -> AsyncGenerator[Story, None]:
    """A new story. With no `database`, it is gone when the block ends."""
    if not isinstance(world, World):
        raise TypeError("begin_story takes the World that load_world returns.")
    persona = Persona(whole(player).strip())
    setup = Setup(persona=persona) if seed is None else Setup(str(seed), persona)
    async with AsyncExitStack() as stack:
        if database is None:
            database = Path(stack.enter_context(TemporaryDirectory(prefix="taleloom-")), "story.db")
        store, models = await _store(stack, database), await _model(stack, model, base_url, key)
        begun = await playing.Story.begin(store, world._package, only(models), setup, world._id)
        yield await _in_play(stack, begun)


@asynccontextmanager
async def open_story(
    id: str,
    model: _Place | _Narrate,
    *,
    database: _Place,
    base_url: str | None = None,
    key: str | None = None,
) -> AsyncGenerator[Story, None]:
    """A saved story, in the version of its world that it was last played in."""
    require_database(os.fspath(database))
    async with AsyncExitStack() as stack:
        store, models = await _store(stack, database), await _model(stack, model, base_url, key)
        yield await _in_play(stack, await playing.Story.open(store, id, only(models)))


async def _store(stack: AsyncExitStack, database: _Place) -> Store:
    return stack.enter_context(closing(await asyncio.to_thread(Store, os.fspath(database))))


async def _model(
    stack: AsyncExitStack, model: _Place | _Narrate, base_url: str | None, key: str | None
) -> Model:
    if callable(model):
        return _OwnModel(model)
    opened = await open_model(Connection.checked(model=os.fspath(model), base_url=base_url), key)
    stack.push_async_callback(opened.close)
    return opened


async def _in_play(stack: AsyncExitStack, opened: playing.Story) -> Story:
    story = Story(opened)
    stack.push_async_callback(story._close)
    await opened.resume()
    return story


class _OwnModel:
    """The caller's function, as a model."""

    name = "python"
    writes_directives = True

    def __init__(self, narrate: _Narrate) -> None:
        self._narrate = narrate

    async def context_size(self) -> int | None:
        return None

    async def stream(self, request: Request) -> AsyncGenerator[Chunk, None]:
        try:
            reply = await self._narrate(deepcopy(request.messages))
            if not isinstance(reply, str):
                raise TypeError(f"it returned {type(reply).__name__}, and not text")
        except Exception as error:
            hint = "It must be an async function from a list of messages to the reply."
            raise ModelError("own-model", f"The model function failed: {error}.", hint) from error
        yield Text(reply)
        yield Finish("stop")

    async def close(self) -> None:
        """It holds nothing."""
