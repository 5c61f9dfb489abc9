"""A story in play, and the moves that can be made in it. Every interface drives one of these."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile
from typing import Self

from ..spec.package import Package
from ..spec.state import State
from ..spec.values import whole
from ..spec.world import World
from .asking import checked, checked_text, refused, require_index
from .beginning import begin_story
from .branches import resting_place
from .canon.illustrating import Illustrator
from .engine import Engine
from .events import Checkpoint, Event
from .line import Line
from .models.roles import ModelSource
from .rewording import left_behind, revisions
from .shown import Role
from .steps import (
    Act,
    Asked,
    Input,
    Narration,
    Persona,
    Revise,
    Say,
    Set,
    Setup,
    Step,
    Wait,
)
from .store import Saved, Store
from .turns import Turns
from .usage import together
from .view import View


class Story:
    """Each move returns the steps that it added, leaving out those that were only replayed.

    A move that cannot be made raises `RefusedError`, `ModelError` or `StoreError`, and changes
    nothing. One that arrives while another is under way waits its turn.
    """

    def __init__(self, store: Store, saved: Saved, engine: Engine, models: ModelSource) -> None:
        self.id = saved.id
        self._store = store
        self._turns = Turns(store, saved, engine, models)
        self._writer = self._turns.writer
        self._audience = self._writer.audience
        self.room = self._turns.room
        self.canon = self._turns.keeper
        self.illustrator = Illustrator(self.canon, store.pictures(saved.id), models)

    @classmethod
    async def begin(
        cls,
        store: Store,
        package: Package,
        models: ModelSource,
        setup: Setup | None = None,
        source: str = "",
        greeting: int = 0,
    ) -> Self:
        """`source` names the world, the same for all of its stories."""
        require_index("greeting", greeting, len(package.world.greetings) or 1)
        saved, engine = await asyncio.to_thread(
            begin_story, store, package, setup or Setup(), source, greeting
        )
        return await asyncio.to_thread(cls, store, saved, engine, models)

    @classmethod
    async def open(cls, store: Store, id: str, models: ModelSource) -> Self:
        def read() -> Self:
            saved = store.load(id)
            return cls(store, saved, Engine(saved.world, saved.setup), models)

        return await asyncio.to_thread(read)

    @property
    def _engine(self) -> Engine:
        return self._writer.engine

    @property
    def world(self) -> World:
        return self._engine.world

    @property
    def setup(self) -> Setup:
        return self._engine.setup

    @property
    def line(self) -> Line:
        return self._writer.line

    @property
    def state(self) -> State:
        return self.line.state

    @property
    def checkpoints(self) -> list[Checkpoint]:
        return self._audience.standing.checkpoints

    def view(self, role: Role = "player", *, hosting: bool = True) -> View:
        return View(self._engine, role, hosting)

    @property
    def is_writing(self) -> bool:
        return self._audience.standing.draft is not None

    @contextmanager
    def watch(
        self, role: Role = "player", *, hosting: bool = True
    ) -> Iterator[asyncio.Queue[Event]]:
        """The story's events, from a snapshot on. Its timers run while anyone watches."""
        with self._writer.watch(role, hosting) as events:
            self.canon.wake()
            yield events

    async def accept(self, input: Asked) -> bool:
        """Put an input on disk, for `answer`. False if it came before, and has been dealt with."""
        return await self.room.accept(checked(input))

    async def answer(self, id: str) -> list[Step]:
        """Play an accepted input, after any before it that a failure has left waiting."""
        async with self._writer.writing():
            ids = [input.id for input in self._writer.pending]
            if id not in ids:
                return []
            *earlier, input = self._writer.pending[: ids.index(id) + 1]
            await self._turns.take_all(earlier)
            if not isinstance(input, Say):
                return await self._turns.take(input)
            # Words that follow one another get one reply between them.
            later = self._writer.pending[self._writer.pending.index(input) :]
            return await self._turns.take_turn([*_says(earlier), *takewhile(_is_say, later)])

    async def play(self, input: Asked) -> list[Step]:
        return (
            await self.answer(input.id)
            if await self.accept(input) and self.is_for_now(input)
            else []
        )

    def is_for_now(self, input: Asked) -> bool:
        """False for words that wait until their room calls the narrator."""
        return self.room.answers_at_once or not isinstance(input, Say)

    async def wait(self, seconds: float) -> list[Step]:
        async with self._writer.writing():
            return await self._turns.take(Wait(seconds))

    async def resume(self) -> None:
        """Take up what a crash left waiting, and a turn that the greeting asked for.

        Words are answered if they were lately due an answer, and no call for it has failed.
        """
        await self._turns.answer_owed()

    async def retry(self) -> list[Step]:
        """Ask again for a reply that is owed, after a failure or a restart, or to end a round."""
        await self.room.end_round()
        async with self._writer.writing():
            await self._turns.take_all(self._writer.pending)
            if (says := _says(self._writer.pending)) or self.state.narrate:
                return await self._turns.take_turn(says)
            self._audience.update(failure=None)
            return []

    async def discard(self, author: str | None = None) -> None:
        """Take back the words that have no reply yet: all of them, or one author's."""
        await self._writer.discard(author)

    def stop(self) -> None:
        """End the reply being written. What has come of it is kept."""
        self._turns.stop()

    async def regenerate(self, step: str | None = None, hint: str = "") -> list[Step]:
        """Another variant of the latest reply, or of any turn. What followed stays in the tree."""
        async with self._writer.writing():
            hint, left = checked_text(hint, may_be_empty=True), self.line
            if step in (None, left.latest_reply().head.id):
                return await self._turns.regenerate(hint)
            line = await self._line_to(step)
            if line is None or line.head.kind != "turn":
                raise refused("Regenerating", "that is not one of the narrator's replies")
            reworded = await self._turns.replay(line, left_behind(left, line))
            await self._turns.go_to(reworded, len(line))
            arrived = self.line
            try:
                return await self._turns.regenerate(hint)
            finally:
                if self.line is arrived:
                    await self._writer.commit(left)

    async def go_on(self) -> list[Step]:
        """Have the narrator continue: its last reply, or the story if something came after."""
        async with self._writer.writing():
            reply, says = self.line.latest_reply(), _says(self._writer.pending)
            old, since = reply.head, self.line.since(len(reply))
            moved_on = any(step.kind == "action" for step in since)
            moved_on |= any((each.step, each.part) == (old.id, "text") for each in revisions(since))
            if not reply.earlier or not old.narration or moved_on or says:
                return await self._turns.take_turn(says)
            more = await self._turns.narrate(reply.earlier, old.inputs, "continue")
            if more is None:
                return []
            parts = old.narration.parts + more.parts
            usage = together(old.narration.usage, more.usage)
            longer = replace(old.narration, parts=parts, finish=more.finish, usage=usage)
            return await self._turns.vary(longer, old.inputs, old.cues)

    async def edit(self, raw: str, *, keep_directives: bool = False) -> list[Step]:
        """Settle the latest reply again. Its directives can be kept if the new text has none."""
        async with self._writer.writing():
            raw, old = checked_text(raw), self.line.latest_reply().head
            edited = replace(
                old.narration or Narration(()), parts=(raw,), finish="stop", rewritten=0
            )
            keeps = keep_directives and not self._engine.read(edited).effects
            if not keeps:
                edited = replace(edited, ruling=None)
            if old.kind == "greeting":
                if keeps:
                    return await self._turns.take(Revise(old.id, "text", raw))
                return await self._turns.greet(self.state.greeting, raw)
            if keeps and old.narration:
                parts = old.narration.parts
                edited = replace(edited, parts=(*parts, raw), rewritten=len(parts))
                return await self._turns.vary(edited, old.inputs, old.cues)
            return await self._turns.vary(edited, old.inputs)

    async def swipe(self, index: int) -> list[Step]:
        """Show another variant of the latest reply; before the first turn, another greeting."""
        async with self._writer.writing():
            reply = self.line.latest_reply()
            if reply.earlier is None:
                return await self._turns.greet(index)
            variants = await asyncio.to_thread(self._store.variants, reply.head.family)
            require_index("reply", index, len(variants))
            if variants[index].id != reply.head.id:
                await self._turns.show(Line(variants[index], reply.earlier), len(reply))
            return []

    async def greet(self, index: int, *, fresh: bool = False) -> list[Step]:
        """Start again from a greeting, and unless `fresh`, redo what was done before any turn."""
        async with self._writer.writing():
            return await self._turns.greet(index, fresh=fresh)

    async def undo(self, exchanges: int = 1) -> None:
        """Take back whole exchanges; where no turn is left, single actions and writes."""
        async with self._writer.writing():
            line = self.line
            for _ in range(exchanges):
                last = line.latest_reply()
                if last.earlier is None:
                    done = (ln for ln in line.back() if isinstance(ln.head.inputs[0], Act | Set))
                    last = next(done, last)
                line = last.before_move() or line
            await self._turns.go_to(line, len(line))

    async def take_back(self) -> None:
        """Take back the last move alone: a turn, an action, a write or an edit."""

        def is_move(line: Line) -> bool:
            return line.head.kind == "turn" or isinstance(line.head.inputs[0], Act | Set | Revise)

        async with self._writer.writing():
            last = next(filter(is_move, self.line.back()), None)
            if line := last and last.before_move():
                await self._turns.go_to(line, len(line))

    async def rewind(self, step: str) -> None:
        """Take back a step and all that followed it."""
        async with self._writer.writing():
            found = await asyncio.to_thread(self.line.up_to, step)
            if not found or not (line := found.before_move()):
                raise refused("Rewinding", "that step cannot be taken back")
            await self._turns.go_to(line, len(line))

    async def go(self, step: str) -> None:
        """Move to a step of any branch, with the edits and writes that came straight after it."""
        async with self._writer.writing():
            tree = await asyncio.to_thread(self._store.tree, self.id)
            line = await self._line_to(
                await asyncio.to_thread(resting_place, tree, self.line, step)
            )
            if line is None:
                raise refused("Going there", "this story has no such step")
            await self._turns.go_to(line, len(line))

    async def set_note(self, text: str) -> None:
        async with self._writer.writing():
            await self._writer.set_up(replace(self._engine.setup, note=whole(text).strip()))

    async def set_persona(self, name: str, description: str) -> None:
        """What has been written keeps the old name."""
        async with self._writer.writing():
            persona = Persona(whole(name).strip(), whole(description).strip())
            await self._writer.set_up(replace(self._engine.setup, persona=persona))

    def fitted(self, package: Package) -> Package:
        """A story that began as a chat keeps that chat's greetings, in any version of its world."""
        if not self.setup.from_chat:
            return package
        greetings = {"greetings": self.world.greetings}
        return Package(World.model_validate(package.world.dump() | greetings), package.media)

    async def change_world(self, package: Package) -> bool:
        """Play on in another version of the world. False if it is the one that the story has.

        Before the first turn or action, the story greets again, so that a new greeting shows.
        """
        async with self._writer.writing():
            package = await asyncio.to_thread(self.fitted, package)
            if await asyncio.to_thread(self._store.is_current, self.id, package):
                return False
            setup = replace(self.setup, version=self.setup.version + 1)
            engine = await asyncio.to_thread(Engine, package.world, setup)
            await self._turns.change_world(package, engine)
            return True

    async def save_checkpoint(self, id: str, name: str) -> None:
        async with self._writer.writing():
            await self._writer.set_checkpoint(id, whole(name))

    async def forget_checkpoint(self, id: str) -> None:
        async with self._writer.writing():
            await self._writer.set_checkpoint(id, None)

    async def restore_checkpoint(self, id: str) -> None:
        async with self._writer.writing():
            line = await self._line_to({c.id: c.step for c in self.checkpoints}.get(id))
            if line is None:
                raise refused("Restoring", "there is no such checkpoint")
            await self._turns.go_to(line, len(line))

    async def idle(self) -> None:
        """Wait for what timers have set going."""
        await self._writer.idle()

    async def close(self) -> None:
        """Keep what has come of a reply, and wait for the moves under way."""
        self.stop()
        self.room.close()
        await self._writer.close()
        await self.illustrator.close()
        await self.canon.close()

    async def _line_to(self, step: str | None) -> Line | None:
        def read() -> Line | None:
            line = self._store.line_to(self.id, step) if step else None
            if line:
                # Both are read back to where they part now, and not later on the event loop.
                line.shared_with(self.line)
            return line

        return await asyncio.to_thread(read)


def _is_say(input: Input) -> bool:
    return isinstance(input, Say)


def _says(inputs: Sequence[Input]) -> list[Input]:
    return list(filter(_is_say, inputs))
