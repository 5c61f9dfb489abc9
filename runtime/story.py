"""A story in play. Every interface drives one of these, and it is the story's only writer."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from typing import Any, Self

from ..spec.effects import Cue, Refusal
from ..spec.package import Package
from ..spec.state import State
from ..spec.values import BadValueError, check_size, whole
from .audience import Audience
from .clock import Clock
from .engine import Engine
from .errors import RefusedError, StoreError
from .events import Draft, Event, Failure, Variants
from .line import Line
from .models.model import ModelError
from .narrator import ModelSource, Narrator
from .steps import Act, Greet, Input, Narration, Say, Set, Setup, Step, Wait, words_of
from .store import Saved, Store
from .view import Role, Standing, notice_view

MAX_MESSAGE_LENGTH = 100_000


class Story:
    """Each move returns the steps that it added, leaving out those that were only replayed.

    A move that cannot be made raises `RefusedError`, `ModelError` or `StoreError`, and changes
    nothing. One that arrives while another is under way waits its turn.
    """

    def __init__(self, store: Store, saved: Saved, engine: Engine, models: ModelSource) -> None:
        self.id = saved.id
        self.world = saved.world
        self._store = store
        self._engine = engine
        self._pending = list(saved.pending)
        variants = Variants(step=saved.line.head.id, index=0, count=1)
        self._audience = Audience(engine, Standing(saved.line, variants, self._words(), None, None))
        self._narrator = Narrator(engine, models, saved.id, self._audience)
        self._lock = asyncio.Lock()
        self._clock = Clock(self._count_time)
        self._background: set[asyncio.Task[Any]] = set()
        self._closed = False

    @classmethod
    async def begin(
        cls,
        store: Store,
        package: Package,
        models: ModelSource,
        setup: Setup | None = None,
        source: str = "",
    ) -> Self:
        setup = setup or Setup()
        engine = Engine(package.world, setup)
        line = engine.greet(0)
        id = await asyncio.to_thread(store.create, package, source, setup, line)
        return await cls(store, Saved(id, package.world, setup, line, []), engine, models)._ready()

    @classmethod
    async def open(cls, store: Store, id: str, models: ModelSource) -> Self:
        saved = await asyncio.to_thread(store.load, id)
        return await cls(store, saved, Engine(saved.world, saved.setup), models)._ready()

    async def _ready(self) -> Self:
        self._audience.update(variants=await self._variants_of(self.line))
        return self

    @property
    def line(self) -> Line:
        return self._audience.standing.line

    @property
    def state(self) -> State:
        return self.line.state

    @contextmanager
    def watch(self, role: Role = "player") -> Iterator[asyncio.Queue[Event]]:
        """The story's events, from a snapshot on. Its timers run while anyone watches."""
        events = self._audience.join(role)
        self._wind_clock()
        try:
            yield events
        finally:
            self._audience.leave(events)
            if not self._audience and not self._closed:
                self._count_time()

    async def accept(self, input: Say | Act | Set) -> bool:
        """Put an input on disk, for `answer`. False if it had been accepted before."""
        input = _checked(input)
        new = await asyncio.to_thread(self._store.add_input, self.id, input)
        if new:
            self._pending.append(input)
            if isinstance(input, Say):
                self._audience.update(pending=self._words())
        return new

    async def answer(self, id: str) -> list[Step]:
        """Play an accepted input. A turn answers all the words that are waiting, at once."""
        async with self._writing():
            input = next((input for input in self._pending if input.id == id), None)
            if input is None:
                return []
            return await (self._take_turn() if isinstance(input, Say) else self._take(input))

    async def play(self, input: Say | Act | Set) -> list[Step]:
        return await self.answer(input.id) if await self.accept(input) else []

    async def wait(self, seconds: float) -> list[Step]:
        async with self._writing():
            return await self._take(Wait(seconds))

    async def resume(self) -> None:
        """Take the actions that a crash left waiting, and a turn that the greeting asked for.

        Words that were left waiting stay so: their author may no longer want them answered.
        """
        with suppress(ModelError, StoreError):
            async with self._writing():
                for input in [input for input in self._pending if not isinstance(input, Say)]:
                    with suppress(RefusedError):
                        await self._take(input)
                if self.state.narrate and len(self.line) == 1:
                    await self._take_turn(says=())

    async def retry(self) -> list[Step]:
        """Ask again for a reply that is owed, after a failure or a restart."""
        async with self._writing():
            if self._words() or self.state.narrate:
                return await self._take_turn()
            self._audience.update(failure=None)
            return []

    async def discard(self) -> None:
        """Take back the words that have no reply yet."""
        async with self._writing():
            await self._move(self.line, settled=self._says())

    def stop(self) -> None:
        """End the reply being written. What has come of it is kept."""
        self._narrator.stop()

    async def regenerate(self) -> list[Step]:
        async with self._writing():
            before, old = self._latest_turn("Regenerating")
            narration = await self._narrate(before, old.inputs, old)
            return await self._vary(before, old, narration) if narration else []

    async def go_on(self) -> list[Step]:
        """Have the narrator continue: its last reply, or the story if something came after."""
        async with self._writing():
            reply = self.line.latest_reply()
            moved_on = any(step.kind == "action" for step in self.line.since(len(reply)))
            if not reply.earlier or moved_on or self._words():
                return await self._take_turn()
            before, old = reply.earlier, reply.head
            more = await self._narrate(before, old.inputs, old, so_far=old.text)
            if more is None or old.narration is None:
                return []
            parts = old.narration.parts + more.parts
            narration = replace(more, parts=parts, rewritten=old.narration.rewritten)
            return await self._vary(before, old, narration, heard=old.cues)

    async def edit(self, raw: str, *, keep_directives: bool = False) -> list[Step]:
        """Settle the latest reply again. Its directives can be kept if the new text has none."""
        async with self._writing():
            before, old = self._latest_turn("Editing")
            assert old.narration is not None
            edited = Narration((_checked(Say(raw)).text,), prompted=old.narration.prompted)
            if not keep_directives or self._engine.read(edited).effects:
                return await self._vary(before, old, edited)
            parts = old.narration.parts
            edited = replace(edited, parts=parts + edited.parts, rewritten=len(parts))
            return await self._vary(before, old, edited, heard=old.cues)

    async def swipe(self, index: int) -> list[Step]:
        """Show another variant of the latest reply; before the first turn, another greeting."""
        async with self._writing():
            reply = self.line.latest_reply()
            if reply.earlier is None:
                return await self._greet(index)
            variants = await asyncio.to_thread(self._store.variants, reply.head.family)
            _require_index("reply", index, len(variants))
            if variants[index].id != reply.head.id:
                chosen = Line(variants[index], reply.earlier)
                line = self._engine.replay(chosen, self.line.since(len(reply)))
                await self._move(line, line.since(len(chosen)))
            return []

    async def greet(self, index: int) -> list[Step]:
        """Start again from another greeting. The old branch stays in the tree."""
        async with self._writing():
            return await self._greet(index)

    async def undo(self, exchanges: int = 1) -> None:
        """Take back whole exchanges; where no turn is left, single actions."""
        async with self._writing():
            line = self.line
            for _ in range(exchanges):
                reply = line.latest_reply()
                line = (reply if reply.earlier else line).before_move() or line
            await self._move(line)

    async def rewind(self, step: str) -> None:
        """Take back a step and all that followed it."""
        async with self._writing():
            found = next((line for line in self.line.back() if line.head.id == step), None)
            if not found or not (line := found.before_move()):
                raise _refused("Rewinding", "that step cannot be taken back")
            await self._move(line)

    async def close(self) -> None:
        """Keep what has come of a reply, and wait for the moves under way."""
        self._closed = True
        self.stop()
        self._count_time()
        await asyncio.gather(*self._background)

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        """The one writer's turn. The story's clock stands still for as long as it lasts."""
        async with self._lock:
            try:
                if seconds := self._clock.stop():
                    with suppress(ModelError):
                        await self._take(Wait(seconds))
                yield
            except (ModelError, StoreError) as error:
                self._audience.update(draft=None, failure=Failure.of(error))
                raise
            except BaseException:
                if self._audience.standing.draft:
                    self._audience.update(draft=None)
                raise
            finally:
                asyncio.get_running_loop().call_soon(self._wind_clock)

    def _wind_clock(self) -> None:
        upcoming = self.state.next_timer()
        if upcoming and self._audience and not self._lock.locked() and not self._closed:
            self._clock.start(upcoming[0] - self.state.clock)

    def _count_time(self) -> None:
        async def write_nothing() -> None:
            # Watchers are told of a failure, and there is no caller to raise it to.
            with suppress(StoreError):
                async with self._writing():
                    pass

        task = asyncio.create_task(write_nothing())
        self._background.add(task)
        task.add_done_callback(self._background.discard)

    async def _take(self, input: Input) -> list[Step]:
        try:
            line = self._engine.take(self.line, input)
        except RefusedError:
            await self._move(self.line, settled=[input])
            raise
        return await self._extend(line, [input])

    async def _take_turn(self, says: Sequence[Say] | None = None) -> list[Step]:
        says = self._says() if says is None else says
        narration = await self._narrate(self.line, says)
        if narration is None:
            return []
        line = self._engine.finish_turn(self.line, says, narration)
        return await self._extend(line, says)

    async def _extend(self, line: Line, settled: Sequence[Input]) -> list[Step]:
        if line is self.line:
            return []
        await self._move(line, [line.head], settled, line.head.cues)
        return await self._follow_up(line.head)

    async def _greet(self, index: int) -> list[Step]:
        _require_index("greeting", index, len(self._engine.greetings))
        steps = self.line.since(1)
        first_turn = next((at for at, step in enumerate(steps) if step.narrated), len(steps))
        line = self._engine.greet(index, steps[:first_turn])
        added = line.since(0)
        await self._move(line, added, cues=added[0].cues)
        return added[:1]

    async def _vary(
        self, before: Line, old: Step, narration: Narration, heard: Sequence[Cue] = ()
    ) -> list[Step]:
        """Add a variant of a reply, and replay onto it what was done since."""
        variant = self._engine.finish_turn(before, old.inputs, narration, old.family)
        line = self._engine.replay(variant, self.line.since(old.depth + 1))
        cues = [cue for cue in variant.head.cues if cue not in heard]
        await self._move(line, line.since(old.depth), cues=cues)
        return await self._follow_up(variant.head)

    async def _follow_up(self, step: Step) -> list[Step]:
        """The step, and the narrator turn that it asked for.

        One such turn cannot ask for another, except an epilogue, or the narrator might never stop.
        """
        changed = {change.part for change in step.changes}
        asked = (
            step.kind == "action" or "ending" in changed or (step.inputs and "narrate" in changed)
        )
        return [step, *await self._take_turn(says=())] if asked and self.state.narrate else [step]

    async def _narrate(
        self, before: Line, inputs: Sequence[Input], replaces: Step | None = None, so_far: str = ""
    ) -> Narration | None:
        """None if it was stopped before it had said anything."""
        if self._closed:
            return None
        turn = self._engine.start_turn(before, inputs)
        notices = [notice_view(notice) for notice in turn.notices]
        draft = Draft(text=so_far, replaces=replaces.id if replaces else None, notices=notices)
        self._audience.update(draft=draft, failure=None)
        narration = await self._narrator.narrate(before, turn, words_of(inputs), so_far)
        if narration.finish == "stopped" and not self._engine.read(narration).text:
            self._audience.update(draft=None)
            return None
        return narration

    async def _move(
        self,
        line: Line,
        added: Sequence[Step] = (),
        settled: Sequence[Input] = (),
        cues: Sequence[Cue] = (),
    ) -> None:
        """The one commit. Nobody hears of a step until it is on disk."""
        await asyncio.to_thread(self._store.commit, self.id, self.line, line, added, settled)
        done = {input.id for input in settled}
        self._pending = [input for input in self._pending if input.id not in done]
        variants = await self._variants_of(line, added)
        # The passing of time says nothing about a failure that the player has yet to read.
        only_time = bool(settled) and all(isinstance(input, Wait) for input in settled)
        failure = self._audience.standing.failure if only_time else None
        self._audience.update(
            cues, line=line, variants=variants, pending=self._words(), draft=None, failure=failure
        )

    async def _variants_of(self, line: Line, added: Sequence[Step] = ()) -> Variants:
        reply = line.latest_reply().head
        if reply.inputs and isinstance(greet := reply.inputs[0], Greet):
            return Variants(step=reply.id, index=greet.index, count=len(self._engine.greetings))
        if added and added[0].id == reply.family:
            return Variants(step=reply.id, index=0, count=1)
        ids = [step.id for step in await asyncio.to_thread(self._store.variants, reply.family)]
        return Variants(step=reply.id, index=ids.index(reply.id), count=len(ids))

    def _latest_turn(self, move: str) -> tuple[Line, Step]:
        reply = self.line.latest_reply()
        if reply.earlier is None:
            raise _refused(move, "the narrator has not replied yet")
        return reply.earlier, reply.head

    def _says(self) -> list[Say]:
        return [input for input in self._pending if isinstance(input, Say)]

    def _words(self) -> list[str]:
        return [say.text for say in self._says()]


def _refused(what: str, reason: str) -> RefusedError:
    return RefusedError(Refusal(what, "not-possible", reason))


def _require_index(what: str, index: int, count: int) -> None:
    if not 0 <= index < count:
        raise _refused(f"Choosing {what} {index}", f"they run from 0 to {count - 1}")


def _checked(input: Any) -> Any:
    if isinstance(input, Say):
        if len(input.text) > MAX_MESSAGE_LENGTH:
            raise _refused("The message", f"it may have {MAX_MESSAGE_LENGTH:,} characters at most")
        if not (text := whole(input.text).strip()):
            raise _refused("The message", "it is empty")
        return replace(input, text=text)
    try:
        check_size(input.values if isinstance(input, Set) else [input.action, input.choice])
    except BadValueError as error:
        raise _refused("The value", str(error)) from None
    return input
