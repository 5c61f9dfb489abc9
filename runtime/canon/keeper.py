"""Keeps an open story's canon up with its line, in the background."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from ..errors import StoreError
from ..events import CanonStatus, Drawing, Failure, Trouble
from ..line import Line
from ..memory import Memory
from ..models.aids import Aids
from ..models.model import ModelError
from ..models.roles import ModelRole, ModelSource
from ..steps import Revise, Usage
from ..store import Saved, Store
from ..writer import Writer, to_the_end
from .annotations import Annotation
from .auditor import audits_due
from .canon import Canon
from .chores import Chore, Due
from .failures import Failures
from .observer import observations_due
from .reading import CanonReader
from .remembering import Occasion, Rememberer, is_cut
from .status import is_on, status_of
from .strict import Vetted
from .suggesting import suggestions_due
from .summaries import folds_due

# The most pressing first.
DUE: tuple[Due, ...] = (suggestions_due, folds_due, observations_due, audits_due)

# Indexing may be downloading an encoder, which nothing can interrupt.
_SECONDS_TO_CLOSE = 2
_SLIGHT_SECONDS = 0.005


class Keeper:
    """Nothing that fails here stops play. It becomes a trouble, which watchers are shown."""

    def __init__(self, store: Store, saved: Saved, writer: Writer, models: ModelSource) -> None:
        self._store = store
        self._story = saved.id
        self._writer = writer
        self._models = models
        self._reader = CanonReader(store, saved.id)
        self._annotated = saved.annotated
        self._rememberer = Rememberer(store.vectors(saved.id))
        self._task: asyncio.Task[None] | None = None
        self._annotating = asyncio.Lock()
        self._stale = False
        self._holds = 0
        # The chore under way, and whether it takes the processor from the narrator.
        self._doing: tuple[ModelRole, asyncio.Task[None], bool] | None = None
        self._failures = Failures()
        self._troubles: dict[str, Failure] = {}
        self._drawing: list[Drawing] = []
        self._edition = 0
        # The step after which memory was last gathered quickly, and all else that it came from.
        self._gathered: tuple[str, object] | None = None
        # The strict mode's findings on the last reply that it let through.
        self.vetted: Vetted | None = None

    @property
    def aids(self) -> Aids:
        try:
            return self._models("narrator").aids
        except ModelError:  # The narrator will meet it too, and say so.
            return Aids()

    async def read(self, line: Line | None = None, revised: Sequence[Revise] = ()) -> Canon:
        """By default, of the story's own line."""
        engine, line = self._writer.engine, line or self._writer.line
        if revised or line is not self._writer.line:
            self._gathered = None
        return await asyncio.to_thread(self._reader.read, engine, line, revised)

    async def annotate(self, make: Callable[[Canon], Sequence[Annotation[Any]]]) -> None:
        """Keep what a person has noted. `make` may raise `RefusedError`."""
        async with self._annotating:
            await self._add(make(await self.read()))
        self._failures.forget_tries()
        self._publish(await self.read())
        self.wake()

    async def memory(self, line: Line, revised: Sequence[Revise], occasion: Occasion) -> Memory:
        """For the prompt of a turn after this line. If it cannot be had, the turn does without."""
        engine, aids = self._writer.engine, self.aids
        declares = engine.world.facts or engine.world.secrets
        if not (self._annotated or declares or (aids.recall and is_cut(line))):
            return Memory()

        def gather() -> tuple[Memory, float]:
            began = time.thread_time()
            canon = self._reader.read(engine, line, revised)
            return self._rememberer.remember(canon, aids, occasion), time.thread_time() - began

        # One turn after a quick gathering, with nothing else changed, a thread would cost more.
        basis = engine, engine.setup, aids, self._edition, is_cut(line)
        follows = line.head.kind == "turn" and self._gathered == (line.head.parent, basis)
        is_slight = follows and not (revised or aids.meaning or self._is_working)
        self._gathered = None
        try:
            memory, seconds = gather() if is_slight else await asyncio.to_thread(gather)
        except Exception as error:
            self.report("canon", error)
            return Memory()
        if seconds < _SLIGHT_SECONDS and not revised:
            self._gathered = line.head.id, basis
        if "canon" in self._troubles:
            self.report("canon", None)
        return memory

    @property
    def _is_working(self) -> bool:
        return self._task is not None and not self._task.done()

    def wake(self) -> None:
        """See what the line lacks, as soon as no reply is being written."""
        self._stale = True
        if self._writer.closed or self._holds or self._is_working:
            return
        if self._annotated or self._troubles or self._has_work(self.aids):
            self._task = asyncio.create_task(self._work())

    def retry(self) -> None:
        if "recall" in self._troubles:
            self._rememberer.start_over()
        self._failures = Failures()
        self._troubles.clear()
        self._tell()
        self.wake()

    def count_reply(self) -> None:
        """A role that has failed rests for a number of them."""
        self._failures.count_reply()

    def trouble(self, aid: str) -> Failure | None:
        return self._troubles.get(aid)

    def report(self, aid: str, error: BaseException | None) -> None:
        """Show that an aid has failed or, with None, that it works again."""
        self._troubles.pop(aid, None)
        if error:
            self._troubles[aid] = Failure.of(error)
        self._tell()

    def show(self, drawing: list[Drawing]) -> None:
        self._drawing = drawing
        self._tell()

    @asynccontextmanager
    async def holding_back(self) -> AsyncIterator[None]:
        """While a reply is written, no chore starts, and one on this computer's model gives way."""
        self._holds += 1
        try:
            if self._doing and self._doing[2]:
                await self._abandon()
            yield
        finally:
            self._holds -= 1

    async def work_off(self, role: ModelRole, line: Line, revised: Sequence[Revise]) -> Canon:
        """Do one role's chores for a line now, while holding back. Returns its canon then."""
        if self._doing and self._doing[0] == role:
            # It may be paid for, and would only be asked for again.
            await asyncio.wait([self._doing[1]])
        while True:
            canon = await self.read(line, revised)
            # What was drawn from an edit that is in no step yet would have nowhere to hang.
            if revised or not (chore := self._next(canon, self.aids, role)):
                return canon
            await self._do(chore)

    async def caught_up(self) -> None:
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    async def close(self) -> None:
        """What is left undone is taken up when the story is next opened."""
        await self._abandon()
        if self._task:
            await asyncio.wait([self._task], timeout=_SECONDS_TO_CLOSE)
            self._task.cancel()
            await self.caught_up()

    async def spend(self, spent: Sequence[Usage]) -> None:
        if spent:
            with suppress(StoreError):
                await asyncio.to_thread(self._store.add_calls, self._story, spent)

    async def _add(self, annotations: Sequence[Annotation[Any]]) -> None:
        async def both() -> None:
            await asyncio.to_thread(self._reader.add, annotations)
            self._edition += 1

        self._annotated = True
        await to_the_end(both())

    def _has_work(self, aids: Aids) -> bool:
        with_model = aids.summaries, aids.ledger, aids.suggestions, aids.illustrations
        # Watchers must also hear that one has been turned off.
        told = self._writer.audience.standing.canon
        return any(with_model) or told.suggests or told.illustrates or self._is_worth_indexing(aids)

    def _is_worth_indexing(self, aids: Aids) -> bool:
        """A long story is indexed while its player reads, so that their first turn need not."""
        unread = not self._rememberer.has_indexed and bool(self._writer.audience)
        large = is_cut(self._writer.line) or bool(self._writer.engine.world.facts)
        return aids.recall and (aids.meaning or (unread and large))

    async def _work(self) -> None:
        try:
            while self._stale and not self._holds and not self._writer.closed:
                self._stale = False
                canon, aids = await self.read(), self.aids
                self._publish(canon)
                if self._holds or self._writer.closed or canon.line is not self._writer.line:
                    self._stale = True
                elif chore := self._next(canon, aids):
                    in_the_way = self._models(chore.role).local and self._models("narrator").local
                    task = asyncio.create_task(self._do(chore))
                    self._doing = chore.role, task, in_the_way
                    self._tell()
                    await asyncio.wait([task])
                    self._doing, self._stale = None, True
                elif self._is_worth_indexing(aids) and not await self._index_some(canon, aids):
                    self._stale = True
        except Exception as error:
            self.report("canon", error)
        finally:
            self._doing = None
            self._tell()

    def _next(self, canon: Canon, aids: Aids, role: ModelRole | None = None) -> Chore | None:
        dues = (self.vetted.due, *DUE) if self.vetted else DUE
        chores = (chore for due in dues for chore in due(canon, aids) if role in (None, chore.role))
        return next(filter(self._failures.allow, chores), None)

    async def _do(self, chore: Chore) -> None:
        spent: list[Usage] = []
        paid = False
        try:
            lineup = self._models(chore.role)
            paid = lineup.paid
            await self._add(await chore.run(lineup, spent.append))
        except Exception as error:
            self._failures.failed(chore, error, answered=bool(spent), paid=paid)
            self.report(chore.role, error)
        else:
            self._failures.done(chore)
            self.report(chore.role, None)
        finally:
            await asyncio.shield(self.spend(spent))

    async def _index_some(self, canon: Canon, aids: Aids) -> bool:
        done, trouble = await asyncio.to_thread(self._rememberer.index_some, canon, aids)
        self.report("recall", trouble)
        return done or bool(trouble)

    async def _abandon(self) -> None:
        if self._doing:
            self._doing[1].cancel()
            await asyncio.wait([self._doing[1]])

    def _publish(self, canon: Canon) -> None:
        if canon.line is self._writer.line:
            aids = self.aids
            self._troubles = {aid: f for aid, f in self._troubles.items() if is_on(aid, aids)}
            self._tell(status_of(canon, aids))

    def _tell(self, status: CanonStatus | None = None) -> None:
        audience = self._writer.audience
        now = {
            "working": self._doing and self._doing[0],
            "troubles": [Trouble(aid=aid, failure=f) for aid, f in self._troubles.items()],
            "drawing": self._drawing,
            "edition": self._edition,
        }
        status = (status or audience.standing.canon).model_copy(update=now)
        if status != audience.standing.canon:
            audience.update(canon=status)
