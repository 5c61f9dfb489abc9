"""A story's one writer: the lock that moves wait on, the clock, and the commit."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from ..spec.effects import Cue
from ..spec.package import Package
from .audience import Audience
from .clock import Clock
from .engine import Engine
from .errors import StoreError
from .events import Checkpoint, Event, Failure, Variants
from .line import Line
from .models.model import ModelError
from .shown import Role
from .steps import Input, Say, Setup, Step, Usage, Wait
from .store import Saved, Store
from .view import Standing

# After a crash, words that were due an answer longer ago wait: their author may have moved on.
_RECENT_SECONDS = 600


class Writer:
    def __init__(
        self,
        store: Store,
        saved: Saved,
        engine: Engine,
        pass_time: Callable[[Wait], Awaitable[object]],
        after_move: Callable[[], None],
    ) -> None:
        self._store = store
        self._story = saved.id
        self.engine = engine
        self._pass_time = pass_time
        self._after_move = after_move
        self._lock = asyncio.Lock()
        self._clock = Clock(self._count_time)
        self._background: set[asyncio.Task[None]] = set()
        self.closed = False
        # Inputs that are on disk and in no step yet, in the order that they came.
        self.pending = list(saved.pending)
        # The ids of words that the narrator is to answer without being asked again.
        self._due = {id for id, at in saved.due.items() if time.time() - at < _RECENT_SECONDS}
        # Calls that no commit has counted yet.
        self._spent: list[Usage] = []
        variants = self._variants(saved.line, saved.variants)
        standing = Standing(saved.line, variants, self.says, saved.checkpoints)
        self.audience = Audience(engine, saved.source, standing)

    @property
    def line(self) -> Line:
        return self.audience.standing.line

    @property
    def says(self) -> list[Say]:
        return [input for input in self.pending if isinstance(input, Say)]

    @property
    def owed(self) -> list[Say]:
        """The words that are due an answer, with any that came before them."""
        says = self.says
        return says[: max((n for n, say in enumerate(says, 1) if say.id in self._due), default=0)]

    @contextmanager
    def watch(self, role: Role, hosting: bool = True) -> Iterator[asyncio.Queue[Event]]:
        events = self.audience.join(role, hosting)
        self._wind_clock()
        try:
            yield events
        finally:
            self.audience.leave(events)
            if not self.audience and not self.closed:
                self._count_time()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[None]:
        """One move's turn. The story's clock stands still for as long as it lasts."""
        async with self._lock:
            try:
                if seconds := self._clock.stop():
                    with suppress(ModelError), self._failures_shown():
                        await self._pass_time(Wait(seconds))
                with self._failures_shown():
                    yield
            finally:
                try:
                    await self._count_calls()
                finally:
                    asyncio.get_running_loop().call_soon(self._wind_clock)
                    self._after_move()

    def spend(self, usage: Usage) -> None:
        self._spent.append(usage)

    async def accept(self, input: Input, *, due: bool = True) -> bool:
        """Put an input on disk. False if it came before, and has been dealt with."""

        async def both() -> None:
            if await asyncio.to_thread(self._store.add_input, self._story, input, due):
                self.pending.append(input)
                if isinstance(input, Say):
                    self._due |= {input.id} if due else set()
                    self.audience.update(pending=self.says)

        await to_the_end(both())
        return any(waiting.id == input.id for waiting in self.pending)

    async def has_had(self, input: Input) -> bool:
        return await asyncio.to_thread(self._store.has_input, self._story, input.id)

    async def set_due(self, ids: Sequence[str], due: bool) -> None:
        """An ordinary turn's words are due from the start, so this writes nothing for them."""
        if changed := {id for id in ids if (id in self._due) != due}:
            await asyncio.to_thread(self._store.set_due, self._story, changed, due)
            self._due = self._due | changed if due else self._due - changed

    async def discard(self, author: str | None) -> None:
        """Take back one author's words that have no reply yet, or with None everybody's."""
        async with self.writing():
            says = [say for say in self.says if author in (None, say.author)]
            if says or author is None:
                await self.commit(self.line, settled=says)

    async def commit(
        self,
        line: Line,
        added: Sequence[Step] = (),
        settled: Sequence[Input] = (),
        cues: Sequence[Cue] = (),
    ) -> None:
        """Make this the story's line. Nobody hears of a step until it is on disk."""

        async def both() -> None:
            moved = self._story, self.engine.world, self.line, line, added, settled, self._spent
            variants = self._variants(line, await asyncio.to_thread(self._store.commit, *moved))
            self._spent = []
            done = {input.id for input in settled}
            self.pending = [input for input in self.pending if input.id not in done]
            self._due -= done
            # The passing of time says nothing about a failure that the player has yet to read.
            only_time = bool(settled) and all(isinstance(input, Wait) for input in settled)
            failure = self.audience.standing.failure if only_time else None
            self.audience.update(
                cues,
                line=line,
                variants=variants,
                pending=self.says,
                draft=None,
                failure=failure,
            )

        await to_the_end(both())

    async def change_world(self, package: Package, engine: Engine, line: Line, stored: int) -> None:
        """Commit a line of a newer world, whose first `stored` steps are in the tree already."""

        async def both() -> None:
            moved = self._story, package, engine.setup, self.line, line, line.since(stored)
            ids = await asyncio.to_thread(self._store.change_world, *moved)
            self.engine = engine
            self.audience.start_over(engine, line=line, variants=self._variants(line, ids))

        await to_the_end(both())

    async def set_checkpoint(self, id: str, name: str | None) -> None:
        """Name the story as it stands; with None, forget the checkpoint."""
        checkpoint = None
        if name is not None:
            step, turn = self.line.head.id, self.line.state.turn
            checkpoint = Checkpoint(id=id, name=name, step=step, turn=turn, made_at=time.time())

        async def both() -> None:
            kept = await asyncio.to_thread(self._store.set_checkpoint, self._story, id, checkpoint)
            self.audience.update(checkpoints=kept)

        await to_the_end(both())

    async def set_up(self, setup: Setup) -> None:
        async def both() -> None:
            await asyncio.to_thread(self._store.set_up, self._story, self.line, setup)
            renamed = setup.persona != self.engine.setup.persona
            self.engine.set_up(setup)
            if renamed:
                self.audience.start_over(self.engine)
            else:
                self.audience.update()

        await to_the_end(both())

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Work with no caller to raise a failure to. Watchers are told of it."""

        async def quietly() -> None:
            with suppress(StoreError):
                await work

        task = asyncio.create_task(quietly())
        self._background.add(task)
        task.add_done_callback(self._background.discard)

    async def idle(self) -> None:
        """Wait for what the clock and the room have set going."""
        while self._background:
            await asyncio.wait(self._background)

    async def close(self) -> None:
        self.closed = True
        self._count_time()
        await self.idle()

    async def _count_calls(self) -> None:
        """Those of a move that committed nothing. If the store fails, the next commit has them."""

        async def both() -> None:
            await asyncio.to_thread(self._store.add_calls, self._story, self._spent)
            self._spent = []

        if self._spent:
            with suppress(StoreError):
                await to_the_end(both())

    @contextmanager
    def _failures_shown(self) -> Iterator[None]:
        try:
            yield
        except (ModelError, StoreError) as error:
            self.audience.update(draft=None, failure=Failure.of(error))
            raise
        except BaseException:
            if self.audience.standing.draft:
                self.audience.update(draft=None)
            raise

    def _wind_clock(self) -> None:
        state = self.line.state
        upcoming = state.next_timer()
        if upcoming and self.audience and not self._lock.locked() and not self.closed:
            self._clock.start(upcoming[0] - state.clock)

    def _count_time(self) -> None:
        async def write_nothing() -> None:
            async with self.writing():
                pass

        self.spawn(write_nothing())

    def _variants(self, line: Line, ids: list[str]) -> Variants:
        reply = line.latest_reply().head
        if reply.kind == "greeting":
            count = len(self.engine.greetings)
            return Variants(step=reply.id, index=line.state.greeting, count=count)
        return Variants(step=reply.id, index=ids.index(reply.id), count=len(ids))


async def to_the_end(work: Coroutine[Any, Any, None]) -> None:
    """A cancelled caller must not leave the disk ahead of what is in memory."""
    task = asyncio.create_task(work)
    try:
        await asyncio.shield(task)
    finally:
        if not task.done():
            await asyncio.wait([task])
