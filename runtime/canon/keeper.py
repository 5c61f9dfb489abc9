"""Keeps an open story's canon up with its line, in the background."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from ...spec.state import State
from ..errors import StoreError
from ..events import CanonStatus, Failure, Trouble
from ..line import Line
from ..memory import Memory
from ..models.aids import Aids
from ..models.model import ModelError
from ..models.roles import ModelRole, ModelSource
from ..steps import Revise, Usage
from ..store import Saved, Store
from ..writer import Writer
from .annotations import Annotation
from .auditor import audits_due
from .canon import Canon
from .chores import Chore, Due
from .observer import observations_due
from .reading import CanonReader
from .remembering import is_cut, remember
from .status import status_of
from .summaries import folds_due
from .vetting import Vetted

if TYPE_CHECKING:
    from .recall import Retriever
    from .reminders import Reminders

# The most pressing first.
DUE: tuple[Due, ...] = (folds_due, observations_due, audits_due)

# A chore that has failed so often is let be, until the player asks for another try.
_TRIES = 2
_EMBEDDED_AT_ONCE = 32
_log = logging.getLogger(__name__)


class Keeper:
    """Nothing that fails here stops play. It becomes a trouble, which watchers are shown."""

    def __init__(self, store: Store, saved: Saved, writer: Writer, models: ModelSource) -> None:
        self._store = store
        self._story = saved.id
        self._writer = writer
        self._models = models
        self._reader = CanonReader(store, saved.id)
        self._annotated = saved.annotated
        self._retriever: tuple[object, Retriever] | None = None
        self._reminders: Reminders | None = None
        self._task: asyncio.Task[None] | None = None
        self._stale = False
        self._holds = 0
        # The chore under way, and whether it takes the processor from the narrator.
        self._doing: tuple[ModelRole, asyncio.Task[None], bool] | None = None
        self._failures: Counter[str] = Counter()
        # A role that has failed rests until the next reply, or a dead server would get no peace.
        self._resting: set[ModelRole] = set()
        self._troubles: dict[str, Failure] = {}
        self._edition = 0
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
        return await asyncio.to_thread(self._reader.read, engine, line, revised)

    async def annotate(self, make: Callable[[Canon], Sequence[Annotation[Any]]]) -> None:
        """Keep what a person has noted. `make` may raise `RefusedError`."""
        await self.add(make(await self.read()))
        self._failures.clear()
        self._publish(await self.read())
        self.wake()

    async def add(self, annotations: Sequence[Annotation[Any]]) -> None:
        self._annotated = True
        await asyncio.to_thread(self._reader.add, annotations)
        self._edition += 1

    async def memory(
        self,
        line: Line,
        revised: Sequence[Revise],
        state: State,
        said: str,
        happened: Sequence[str] = (),
    ) -> Memory:
        """For the prompt of a turn after this line, which has reached this state.

        `happened` is what rules have told the player on this turn.
        """
        engine, aids = self._writer.engine, self.aids
        recalls = aids.recall and is_cut(line)
        if not (recalls or self._annotated or engine.world.facts or engine.world.secrets):
            return Memory()

        def gather() -> Memory:
            canon = self._reader.read(engine, line, revised)
            memory = remember(canon, said, self._index(aids) if recalls else None)
            if reminders := self._reminders_for(canon, aids):
                return reminders.added_to(memory, canon, aids, state, engine.cast, said, happened)
            return memory

        return await asyncio.to_thread(gather)

    def wake(self) -> None:
        """See what the line lacks, as soon as no reply is being written."""
        self._stale = True
        if self._writer.closed or self._holds or (self._task and not self._task.done()):
            return
        if self._annotated or self._has_work(self.aids):
            self._task = asyncio.create_task(self._work())

    def retry(self) -> None:
        self._failures.clear()
        self._resting.clear()
        self._troubles.clear()
        self._tell()
        self.wake()

    def report(self, aid: str, error: BaseException | None) -> None:
        """Show that an aid has failed or, with None, that it works again."""
        self._troubles.pop(aid, None)
        if error:
            self._troubles[aid] = Failure.of(_explained(error))
        self._tell()

    @asynccontextmanager
    async def holding_back(self) -> AsyncIterator[None]:
        """While a reply is written, no chore starts, and one on this computer's model gives way."""
        self._holds += 1
        self._resting.clear()
        try:
            if self._doing and self._doing[2]:
                await self._abandon()
            yield
        finally:
            self._holds -= 1

    async def work_off(self, role: ModelRole, line: Line, revised: Sequence[Revise]) -> Canon:
        """Do one role's chores for a line now, while holding back. Returns its canon then."""
        if self._doing and self._doing[0] == role:
            await self._abandon()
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
        await self.caught_up()

    async def spend(self, spent: Sequence[Usage]) -> None:
        if spent:
            with suppress(StoreError):
                await asyncio.to_thread(self._store.add_calls, self._story, spent)

    def _has_work(self, aids: Aids) -> bool:
        with_model = aids.summaries, aids.ledger, aids.suggestions, aids.illustrations
        return any(with_model) or self._is_worth_indexing(aids)

    def _is_worth_indexing(self, aids: Aids) -> bool:
        """A long story is indexed while its player reads, so that their first turn need not."""
        unread = self._retriever is None and bool(self._writer.audience)
        return aids.recall and (aids.meaning or (unread and is_cut(self._writer.line)))

    async def _work(self) -> None:
        try:
            while self._stale and not self._holds and not self._writer.closed:
                self._stale = False
                canon, aids = await self.read(), self.aids
                self._publish(canon)
                if self._holds or self._writer.closed or canon.line is not self._writer.line:
                    self._stale = True
                elif chore := self._next(canon, aids):
                    task = asyncio.create_task(self._do(chore))
                    in_the_way = self._models(chore.role).local and self._models("narrator").local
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
        tried = self._failures
        return next(
            (c for c in chores if c.role not in self._resting and tried[c.key] < _TRIES), None
        )

    async def _do(self, chore: Chore) -> None:
        spent: list[Usage] = []
        try:
            await self.add(await chore.run(self._models(chore.role), spent.append))
        except Exception as error:
            # A server that is down is no fault of this chore's.
            unreached = isinstance(error, ModelError) and not spent
            self._failures[chore.key] += not unreached
            self._resting.add(chore.role)
            self.report(chore.role, error)
        else:
            # One that is due again in spite of its annotations must not run for ever.
            self._failures[chore.key] += 1
            self.report(chore.role, None)
        finally:
            await asyncio.shield(self.spend(spent))

    async def _index_some(self, canon: Canon, aids: Aids) -> bool:
        def some() -> tuple[bool, ModelError | None]:
            retriever = self._index(aids)
            retriever.sync(canon.chronicle.passages)
            reminders = self._reminders_for(canon, aids)
            facts = not reminders or reminders.catch_up(canon, _EMBEDDED_AT_ONCE)
            return retriever.catch_up(_EMBEDDED_AT_ONCE) and facts, retriever.trouble

        done, trouble = await asyncio.to_thread(some)
        self.report("recall", trouble)
        return done or bool(trouble)

    def _index(self, aids: Aids) -> "Retriever":
        from .recall import Retriever

        wanted = aids.meaning, self._writer.engine.world.language
        if self._retriever is None or self._retriever[0] != wanted:
            self._retriever = wanted, Retriever(*wanted, cache=self._store.vectors(self._story))
        return self._retriever[1]

    def _reminders_for(self, canon: Canon, aids: Aids) -> "Reminders | None":
        """None while there is nothing to be reminded of."""
        ledger, world, kept = canon.ledger, canon.chronicle.world, self._reminders
        if not (ledger.truth.claims or ledger.beliefs or ledger.threads or world.secrets):
            return None
        if kept is None or kept.world is not world or kept.meaning != aids.meaning:
            from .reminders import Reminders

            self._reminders = Reminders(world, aids.meaning, self._store.vectors(self._story))
        return self._reminders

    async def _abandon(self) -> None:
        if self._doing:
            self._doing[1].cancel()
            await asyncio.wait([self._doing[1]])

    def _publish(self, canon: Canon) -> None:
        if canon.line is self._writer.line:
            self._tell(status_of(canon, self.aids))

    def _tell(self, status: CanonStatus | None = None) -> None:
        audience = self._writer.audience
        now = {
            "working": self._doing and self._doing[0],
            "troubles": [Trouble(aid=aid, failure=f) for aid, f in self._troubles.items()],
            "edition": self._edition,
        }
        status = (status or audience.standing.canon).model_copy(update=now)
        if status != audience.standing.canon:
            audience.update(canon=status)


def _explained(error: BaseException) -> Exception:
    if isinstance(error, ModelError | StoreError):
        return error
    _log.error("Keeping a story's canon failed", exc_info=error)
    return ModelError("fault", "Taleloom hit a fault of its own. The story is as it was.")
