"""The models that are open. Each is shared, and is closed once nobody wants or uses it."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import NamedTuple

from .connection import Connection
from .model import Model, ModelError, Progress
from .opening import open_model


class Keyed(NamedTuple):
    connection: Connection
    key: str | None

    def __repr__(self) -> str:
        return f"Keyed({self.connection!r})"


class Opening:
    """A model on its way to being ready."""

    def __init__(self, wanted: Keyed) -> None:
        self.progress: Progress | None = None
        self.remark = ""
        self.users = 0
        self._task = asyncio.create_task(self._open(wanted))

    @property
    def outcome(self) -> Model | ModelError | None:
        return self._task.result() if self._task.done() and not self._task.cancelled() else None

    async def settled(self) -> None:
        # Unlike awaiting it, this leaves a download running when the player stops the reply.
        await asyncio.wait([self._task])

    async def close(self) -> None:
        self._task.cancel()
        await self.settled()
        if self.outcome and not isinstance(self.outcome, ModelError):
            await self.outcome.close()

    async def _open(self, wanted: Keyed) -> Model | ModelError:
        try:
            return await open_model(*wanted, self._note)
        except ModelError as error:
            return error
        finally:
            self.progress = None

    def _note(self, progress: Progress) -> None:
        if progress.lasting:
            self.remark = progress.label
        else:
            self.progress = progress


class Pool:
    def __init__(self) -> None:
        self._openings: dict[Keyed, Opening] = {}
        self._kept: Collection[Keyed] = ()
        self._closing: set[asyncio.Task[None]] = set()

    def keep(self, wanted: Collection[Keyed]) -> None:
        """These stay open between uses. Any other goes when its last user is done."""
        self._kept = wanted
        for keyed, opening in list(self._openings.items()):
            if keyed not in wanted and not opening.users:
                self._put_away(keyed)

    def start(self, wanted: Keyed, *, retry: bool = False) -> Opening:
        known = self._openings.get(wanted)
        if not known or (retry and isinstance(known.outcome, ModelError)):
            self._openings[wanted] = Opening(wanted)
        return self._openings[wanted]

    def holds(self, opening: Opening) -> bool:
        return opening in self._openings.values()

    def progress(self) -> Progress | None:
        """Of whichever model is being fetched or loaded."""
        return next(filter(None, (opening.progress for opening in self._openings.values())), None)

    @asynccontextmanager
    async def lease(self, opening: Opening) -> AsyncIterator[Model]:
        with self._using(opening):
            await opening.settled()
            if isinstance(opening.outcome, ModelError):
                raise opening.outcome
            if opening.outcome is None:
                raise ModelError("no-model", "Taleloom stopped before the model was ready.")
            yield opening.outcome

    async def close(self) -> None:
        for keyed in list(self._openings):
            self._put_away(keyed)
        await asyncio.gather(*self._closing)

    @contextmanager
    def _using(self, opening: Opening) -> Iterator[None]:
        opening.users += 1
        try:
            yield
        finally:
            opening.users -= 1
            self.keep(self._kept)

    def _put_away(self, keyed: Keyed) -> None:
        task = asyncio.create_task(self._openings.pop(keyed).close())
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)
