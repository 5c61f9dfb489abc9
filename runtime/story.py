"""A story in play, and the moves that can be made in it. Every interface drives one of these."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from itertools import takewhile
from typing import Self

from ..spec.effects import Cue, Refusal
from ..spec.lore import Move
from ..spec.package import Package
from ..spec.state import State
from ..spec.values import BadValueError, check_size, whole
from .beginning import begin_story
from .engine import Engine
from .errors import RefusedError, StoreError
from .events import Draft, Event
from .line import Line
from .models.model import ModelError
from .narrator import ModelSource, Narrator
from .prompt import Moment
from .shown import Role
from .steps import Act, Asked, Input, Narration, Revise, Say, Set, Setup, Step, Wait, words_of
from .store import Saved, Store
from .view import notice_view
from .writer import Writer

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
        self._writer = Writer(store, saved, engine, self._take)
        self._audience = self._writer.audience
        self._narrator = Narrator(engine, models, saved.id, self._audience)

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
        _require_index("greeting", greeting, len(package.world.greetings) or 1)
        saved, engine = await asyncio.to_thread(
            begin_story, store, package, setup or Setup(), source, greeting
        )
        return cls(store, saved, engine, models)

    @classmethod
    async def open(cls, store: Store, id: str, models: ModelSource) -> Self:
        saved = await asyncio.to_thread(store.load, id)
        return cls(store, saved, Engine(saved.world, saved.setup), models)

    @property
    def line(self) -> Line:
        return self._writer.line

    @property
    def state(self) -> State:
        return self.line.state

    def watch(self, role: Role = "player") -> AbstractContextManager[asyncio.Queue[Event]]:
        """The story's events, from a snapshot on. Its timers run while anyone watches."""
        return self._writer.watch(role)

    async def accept(self, input: Asked) -> bool:
        """Put an input on disk, for `answer`. False if it came before, and has been dealt with."""
        return await self._writer.accept(_checked(input))

    async def answer(self, id: str) -> list[Step]:
        """Play an accepted input, after any before it that a failure has left waiting."""
        async with self._writer.writing():
            ids = [input.id for input in self._writer.pending]
            if id not in ids:
                return []
            *earlier, input = self._writer.pending[: ids.index(id) + 1]
            await self._take_all(earlier)
            if not isinstance(input, Say):
                return await self._take(input)
            # Words that follow one another get one reply between them.
            later = self._writer.pending[self._writer.pending.index(input) :]
            return await self._take_turn([*_says(earlier), *takewhile(_is_say, later)])

    async def play(self, input: Asked) -> list[Step]:
        return await self.answer(input.id) if await self.accept(input) else []

    async def wait(self, seconds: float) -> list[Step]:
        async with self._writer.writing():
            return await self._take(Wait(seconds))

    async def resume(self) -> None:
        """Take the actions that a crash left waiting, and a turn that the greeting asked for.

        Words that were left waiting stay so: their author may no longer want them answered.
        """
        with suppress(ModelError, StoreError):
            async with self._writer.writing():
                await self._take_all(self._writer.pending)
                if self.state.narrate and len(self.line) == 1:
                    await self._take_turn([])

    async def retry(self) -> list[Step]:
        """Ask again for a reply that is owed, after a failure or a restart."""
        async with self._writer.writing():
            await self._take_all(self._writer.pending)
            if (says := _says(self._writer.pending)) or self.state.narrate:
                return await self._take_turn(says)
            self._audience.update(failure=None)
            return []

    async def discard(self) -> None:
        """Take back the words that have no reply yet."""
        async with self._writer.writing():
            await self._writer.commit(self.line, settled=_says(self._writer.pending))

    def stop(self) -> None:
        """End the reply being written. What has come of it is kept."""
        self._narrator.stop()

    async def regenerate(self) -> list[Step]:
        async with self._writer.writing():
            reply = self.line.latest_reply()
            if reply.earlier is None:
                raise _refused("Regenerating", "the narrator has not replied yet")
            narration = await self._narrate(reply.earlier, reply.head.inputs, "regenerate")
            return await self._vary(narration) if narration else []

    async def go_on(self) -> list[Step]:
        """Have the narrator continue: its last reply, or the story if something came after."""
        async with self._writer.writing():
            reply, says = self.line.latest_reply(), _says(self._writer.pending)
            old = reply.head
            moved_on = any(step.kind == "action" for step in self.line.since(len(reply)))
            if not reply.earlier or not old.narration or moved_on or says:
                return await self._take_turn(says)
            more = await self._narrate(reply.earlier, old.inputs, "continue")
            if more is None:
                return []
            parts = old.narration.parts + more.parts
            return await self._vary(
                replace(old.narration, parts=parts, finish=more.finish), old.cues
            )

    async def edit(self, raw: str, *, keep_directives: bool = False) -> list[Step]:
        """Settle the latest reply again. Its directives can be kept if the new text has none."""
        async with self._writer.writing():
            raw, old = _text(raw), self.line.latest_reply().head
            edited = replace(
                old.narration or Narration(()), parts=(raw,), finish="stop", rewritten=0
            )
            keeps = keep_directives and not self._engine.read(edited).effects
            if old.kind == "greeting":
                reworded = Revise(old.id, "text", raw)
                return await (
                    self._take(reworded) if keeps else self._greet(self.state.greeting, raw)
                )
            if keeps and old.narration:
                parts = old.narration.parts
                return await self._vary(
                    replace(edited, parts=(*parts, raw), rewritten=len(parts)), old.cues
                )
            return await self._vary(edited)

    async def swipe(self, index: int) -> list[Step]:
        """Show another variant of the latest reply; before the first turn, another greeting."""
        async with self._writer.writing():
            reply = self.line.latest_reply()
            if reply.earlier is None:
                return await self._greet(index)
            variants = await asyncio.to_thread(self._store.variants, reply.head.family)
            _require_index("reply", index, len(variants))
            if variants[index].id != reply.head.id:
                chosen = Line(variants[index], reply.earlier)
                line = self._engine.replay(chosen, self.line.since(len(reply)))
                await self._go_to(line, len(chosen), variant=chosen.head)
            return []

    async def greet(self, index: int, *, fresh: bool = False) -> list[Step]:
        """Start again from a greeting, and unless `fresh`, redo what was done before any turn."""
        async with self._writer.writing():
            return await self._greet(index, fresh=fresh)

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
            await self._go_to(line, len(line))

    async def rewind(self, step: str) -> None:
        """Take back a step and all that followed it."""
        async with self._writer.writing():
            found = next((line for line in self.line.back() if line.head.id == step), None)
            if not found or not (line := found.before_move()):
                raise _refused("Rewinding", "that step cannot be taken back")
            await self._go_to(line, len(line))

    async def save_checkpoint(self, id: str, name: str) -> None:
        async with self._writer.writing():
            await self._writer.set_checkpoint(id, whole(name))

    async def forget_checkpoint(self, id: str) -> None:
        async with self._writer.writing():
            await self._writer.set_checkpoint(id, None)

    async def restore_checkpoint(self, id: str) -> None:
        async with self._writer.writing():
            steps = {saved.id: saved.step for saved in self._audience.standing.checkpoints}
            if id not in steps:
                raise _refused("Restoring", "there is no such checkpoint")
            line = await asyncio.to_thread(self._store.line_to, steps[id])
            await self._go_to(line, len(line))

    async def idle(self) -> None:
        """Wait for what timers have set going."""
        await self._writer.idle()

    async def close(self) -> None:
        """Keep what has come of a reply, and wait for the moves under way."""
        self.stop()
        await self._writer.close()

    async def _take_all(self, inputs: Sequence[Input]) -> None:
        for input in [input for input in inputs if not isinstance(input, Say)]:
            with suppress(RefusedError):
                await self._take(input)

    async def _take(self, input: Input) -> list[Step]:
        try:
            line = self._engine.take(self.line, input)
        except RefusedError:
            await self._writer.commit(self.line, settled=[input])
            raise
        return [] if line is self.line else await self._extend(line, [input])

    async def _take_turn(self, says: Sequence[Input]) -> list[Step]:
        narration = await self._narrate(self.line, says, "say" if says else "narrate")
        if narration is None:
            return []
        return await self._extend(self._engine.finish_turn(self.line, says, narration), says)

    async def _extend(self, line: Line, settled: Sequence[Input]) -> list[Step]:
        await self._writer.commit(line, [line.head], settled, line.head.cues)
        return await self._follow_up(line.head)

    async def _greet(
        self, index: int, edited: str | None = None, fresh: bool = False
    ) -> list[Step]:
        _require_index("greeting", index, len(self._engine.greetings))
        done = takewhile(lambda step: not step.narrated, [] if fresh else self.line.since(1))
        line = self._engine.greet(index, list(done), edited)
        greeting = line.since(0)[0]
        await self._go_to(line, 0, greeting.cues)
        return [greeting]

    async def _vary(self, narration: Narration, heard: Sequence[Cue] = ()) -> list[Step]:
        """Add a variant of the latest reply, and replay onto it what was done since."""
        reply = self.line.latest_reply()
        assert reply.earlier is not None
        old = reply.head
        variant = self._engine.finish_turn(reply.earlier, old.inputs, narration, old.family)
        line = self._engine.replay(variant, self.line.since(len(reply)))
        cues = [cue for cue in variant.head.cues if cue not in heard]
        await self._go_to(line, old.depth, cues, variant.head)
        return await self._follow_up(variant.head)

    async def _go_to(
        self, line: Line, stored: int, cues: Sequence[Cue] = (), variant: Step | None = None
    ) -> None:
        """Leave this line for another, whose first `stored` steps are in the tree already."""
        line = self._engine.keep(line, self.line, variant)
        await self._writer.commit(line, line.since(stored), cues=cues)

    async def _follow_up(self, step: Step) -> list[Step]:
        """The step, and the narrator turn that it asked for.

        One such turn cannot ask for another, except an epilogue, or the narrator might never stop.
        """
        changed = {change.part for change in step.changes}
        asked = (
            step.kind == "action" or "ending" in changed or (step.inputs and "narrate" in changed)
        )
        return [step, *await self._take_turn([])] if asked and self.state.narrate else [step]

    async def _narrate(self, before: Line, inputs: Sequence[Input], move: Move) -> Narration | None:
        """None if it was stopped before it had said anything."""
        if self._writer.closed:
            return None
        latest = self.line.latest_reply().head
        so_far = latest.text if move == "continue" else ""
        replaces = latest.id if move in ("continue", "regenerate") else None
        turn = self._engine.start_turn(before, inputs)
        notices = [notice_view(notice) for notice in turn.notices if notice.early]
        self._audience.update(
            draft=Draft(text=so_far, replaces=replaces, notices=notices), failure=None
        )
        moment = Moment(before, turn, words_of(inputs), so_far, move, time.time())
        narration = await self._narrator.narrate(moment)
        if narration.finish == "stopped" and not self._engine.read(narration).text:
            self._audience.update(draft=None)
            return None
        return narration


def _is_say(input: Input) -> bool:
    return isinstance(input, Say)


def _says(inputs: Sequence[Input]) -> list[Input]:
    return list(filter(_is_say, inputs))


def _refused(what: str, reason: str) -> RefusedError:
    return RefusedError(Refusal(what, "not-possible", reason))


def _require_index(what: str, index: int, count: int) -> None:
    if not 0 <= index < count:
        raise _refused(f"Choosing {what} {index}", f"they run from 0 to {count - 1}")


def _text(typed: str, *, may_be_empty: bool = False) -> str:
    if len(typed) > MAX_MESSAGE_LENGTH:
        raise _refused("The message", f"it may have {MAX_MESSAGE_LENGTH:,} characters at most")
    text = whole(typed).strip()
    if not (text or may_be_empty):
        raise _refused("The message", "it is empty")
    return text


def _checked(input: Asked) -> Asked:
    if not isinstance(input, Act | Set):
        return replace(input, text=_text(input.text, may_be_empty=isinstance(input, Revise)))
    try:
        check_size(input.values if isinstance(input, Set) else [input.action, input.choice])
    except BadValueError as error:
        raise _refused("The value", str(error)) from None
    return input
