"""What a story's moves are made of: taking an input, a turn, a variant, and another line."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from ..spec.effects import Cue
from ..spec.lore import Move
from ..spec.package import Package
from .asking import refused, require_index
from .canon.keeper import Keeper
from .engine import Engine, asks_for_turn
from .errors import RefusedError, StoreError
from .events import Draft
from .line import Line
from .models.model import ModelError
from .models.roles import ModelSource
from .prompt import Moment
from .replying import Replier
from .rewording import as_reworded, moved_to, revisions
from .rooms.room import Room
from .steps import Input, Narration, Revise, Say, Step, words_of
from .store import Saved, Store
from .view import notice_view
from .writer import Writer


class Turns:
    """Its caller holds `writer.writing()`. Making one blocks, since it indexes the world."""

    def __init__(self, store: Store, saved: Saved, engine: Engine, models: ModelSource) -> None:
        self._story = saved.id
        self._models = models
        self.writer = Writer(store, saved, engine, self.take, self._after_move)
        self.room = Room(store, saved, self.writer, self.answer_owed)
        self.keeper = Keeper(store, saved, self.writer, models)
        self._replier = self._replier_for(engine)

    @property
    def _engine(self) -> Engine:
        return self.writer.engine

    @property
    def _line(self) -> Line:
        return self.writer.line

    def stop(self) -> None:
        self._replier.stop()

    async def take(self, input: Input) -> list[Step]:
        """An input that needs no model."""
        await _read_back(self._line, [input])
        try:
            line = self._engine.take(self._line, input)
        except RefusedError:
            await self.writer.commit(self._line, settled=[input])
            raise
        return [] if line is self._line else await self._extend(line, [input])

    async def take_all(self, inputs: Sequence[Input]) -> None:
        """All but words, which wait for a turn."""
        for input in [input for input in inputs if not isinstance(input, Say)]:
            with suppress(RefusedError):
                await self.take(input)

    async def take_turn(self, says: Sequence[Input]) -> list[Step]:
        ids = [say.id for say in says]
        await self.writer.set_due(ids, True)
        try:
            narration = await self.narrate(self._line, says, "say" if says else "narrate")
        except ModelError:
            await self.writer.set_due(ids, False)
            raise
        if narration is None:
            # What a shutdown has cut short is for the next process to answer.
            await self.writer.set_due(ids, self.writer.closed)
            return []
        narration = await self._replier.ruled(self._line, says, narration)
        return await self._extend(self._engine.finish_turn(self._line, says, narration), says)

    async def answer_owed(self) -> None:
        """Unlike the rest, it takes the writer's lock itself. Watchers are told of a failure."""
        with suppress(ModelError, StoreError):
            async with self.writer.writing():
                await self.take_all(self.writer.pending)
                if (says := self.writer.owed) or (
                    self._line.state.narrate and len(self._line) == 1
                ):
                    await self.take_turn(says)

    async def greet(self, index: int, edited: str | None = None, fresh: bool = False) -> list[Step]:
        require_index("greeting", index, len(self._engine.greetings))
        # Leaving a line walks all of it, so it is read here and not on the event loop.
        _, *steps = await asyncio.to_thread(self._line.since, 0)
        done = takewhile(lambda step: not step.narrated, [] if fresh else steps)
        line = self._engine.greet(index, list(done), edited)
        greeting = line.since(0)[0]
        await self.go_to(line, 0, greeting.cues)
        return [greeting]

    async def regenerate(self, hint: str) -> list[Step]:
        reply = self._line.latest_reply()
        if reply.earlier is None:
            raise refused("Regenerating", "the narrator has not replied yet")
        inputs = as_reworded(reply.head, revisions(self._line.since(len(reply))))
        narration = await self.narrate(reply.earlier, inputs, "regenerate", hint)
        return await self.vary(narration, inputs) if narration else []

    async def vary(
        self, narration: Narration, inputs: Sequence[Input], heard: Sequence[Cue] = ()
    ) -> list[Step]:
        """Add a variant of the latest reply, and show it."""
        reply = self._line.latest_reply()
        assert reply.earlier is not None
        narration = await self._replier.ruled(reply.earlier, inputs, narration)
        variant = self._engine.finish_turn(reply.earlier, inputs, narration, reply.head.family)
        cues = [cue for cue in variant.head.cues if cue not in heard]
        await self.show(variant, len(reply.earlier), cues)
        return await self._follow_up(variant.head)

    async def show(self, variant: Line, stored: int, cues: Sequence[Cue] = ()) -> None:
        """Put a variant in the latest reply's place, and replay onto it what was done since."""
        reply = self._line.latest_reply()
        since = moved_to(variant.head, reply.head, self._line.since(len(reply)))
        await self.go_to(await self.replay(variant, since), stored, cues, variant.head)

    async def replay(self, line: Line, steps: Sequence[Step]) -> Line:
        await _read_back(line, [step.inputs[0] for step in steps])
        return self._engine.replay(line, steps)

    async def go_to(
        self, line: Line, stored: int, cues: Sequence[Cue] = (), variant: Step | None = None
    ) -> None:
        """Leave this line for another, whose first `stored` steps are in the tree already."""
        line = self._engine.keep(line, self._line, variant)
        await self.writer.commit(line, line.since(stored), cues=cues)

    async def change_world(self, package: Package, engine: Engine) -> None:
        replier = await asyncio.to_thread(self._replier_for, engine)
        line, stored = engine.adapted(self._line), len(self._line)
        unplayed = all(earlier.head.kind in ("greeting", "other") for earlier in self._line.back())
        if unplayed and not engine.setup.from_chat:
            line, stored = engine.greet(line.state.greeting, self._line.since(1)), 0
        try:
            await self.writer.change_world(package, engine, line, stored)
        finally:
            if self._engine is engine:
                self._replier = replier

    async def narrate(
        self, before: Line, inputs: Sequence[Input], move: Move, hint: str = ""
    ) -> Narration | None:
        """None if it was stopped before it had said anything."""
        if self.writer.closed:
            return None
        latest, audience = self._line.latest_reply().head, self.writer.audience
        revised = revisions(self._line.since(len(before)))
        said, so_far = words_of(inputs), ""
        if move == "continue":
            said, so_far = words_of(as_reworded(latest, revised)), latest.text
        replaces = latest.id if move in ("continue", "regenerate") else None
        turn = self._engine.start_turn(before, inputs)
        notices = [notice_view(notice) for notice in turn.notices if notice.early]
        audience.update(draft=Draft(text=so_far, replaces=replaces, notices=notices), failure=None)
        wishes = (f"For this reply, the player asks: {hint}",) if hint else ()
        earlier = tuple(each for each in revised if each.step != latest.id)
        moment = Moment(before, turn, said, so_far, move, time.time(), wishes, earlier)
        narration = await self._replier.narrate(moment._replace(party=self.room.party))
        if narration.finish == "stopped" and not self._engine.read(narration).text:
            audience.update(draft=None)
            return None
        return narration

    def _after_move(self) -> None:
        self.keeper.wake()
        self.room.wake()

    def _replier_for(self, engine: Engine) -> Replier:
        return Replier(engine, self._models, self._story, self.writer, self.keeper)

    async def _extend(self, line: Line, settled: Sequence[Input]) -> list[Step]:
        await self.writer.commit(line, [line.head], settled, line.head.cues)
        return await self._follow_up(line.head)

    async def _follow_up(self, step: Step) -> list[Step]:
        """The step, and the narrator turn that it asked for."""
        asked = asks_for_turn(step, self._line.state)
        return [step, *await self.take_turn([])] if asked else [step]


async def _read_back(line: Line, inputs: Sequence[Input]) -> None:
    """The engine looks for the message that is revised, which must not wait on the store."""
    for input in inputs:
        if isinstance(input, Revise):
            await asyncio.to_thread(line.up_to, input.step)
