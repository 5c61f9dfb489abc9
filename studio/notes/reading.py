"""Having a model read what is still unread. Each answer is kept as it comes."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...runtime.canon.proposing import Proposer
from ...runtime.models.model import ModelError, OnProgress, Progress
from ...runtime.prompt.tokens import count_messages, count_tokens
from ...runtime.store.works import Record, Works
from ...spec.keywords import fold
from ..together import together
from . import asking, kinds, narrow
from .contents import Contents
from .records import Chunk, Classed, EntityKind, Notebook, Read
from .views import ReadingEstimate

# These come of one passage. Any other failure would meet the next passage too.
_PASSAGE_FAULTS = ("unfit-answer", "context-full", "filtered", "refused", "empty-reply", "stalled")
_AT_ONCE = 4
# In tokens: what an answer takes for each one of the notes, and a small model's whole call.
_ANSWER_SHARE, _NARROW_CALL = 3, 160


class Reading:
    """With `retry` it reads the chunks that failed, one to a call. Making one blocks."""

    def __init__(self, works: Works, id: str, *, retry: bool = False) -> None:
        self._works, self._id, self._retry = works, id, retry
        self._contents = contents = Contents(works, id)
        self._all = list(contents.chunks.values())
        self._due = [contents.chunks[id] for id in contents.failed] if retry else contents.unread
        self._kinds = contents.head.kinds
        self._classed = {each.name: each.kind for each in works.records(id, Classed)}

    async def estimate(self, proposer: Proposer) -> ReadingEstimate:
        """Repairs of unusable answers are not counted."""
        context = await proposer.context()
        return await asyncio.to_thread(self._estimate, proposer, context)

    async def derive_kinds(self, proposer: Proposer, tell: OnProgress) -> None:
        tell(Progress("kinds"))
        try:
            found = await kinds.derive(proposer, self._all)
        except ModelError as error:
            if error.code not in _PASSAGE_FAULTS:
                raise
            found = kinds.from_headings(self._all)

        def derived(head: Notebook) -> Notebook:
            # Those that the creator has written meanwhile count for more.
            untouched = head.kinds == self._contents.head.kinds
            return head.model_copy(update={"kinds": found}) if untouched else head

        head = await asyncio.to_thread(self._works.amend, self._id, Notebook, derived)
        self._kinds = head.kinds

    async def run(self, proposer: Proposer, tell: OnProgress, *, local: bool = False) -> None:
        """Raises `ModelError` if the model cannot be reached. What it had read is kept."""
        if not self._kinds:
            await self.derive_kinds(proposer, tell)
        done, stopped = 0, list[ModelError]()
        tell(Progress("reading", done, len(self._due)))
        waiting = self._batches(proposer, await proposer.context())

        async def work() -> None:
            nonlocal done
            while not stopped and (batch := next(waiting, None)):
                try:
                    read = await self._read(proposer, batch)
                except ModelError as error:
                    if error.code not in _PASSAGE_FAULTS:
                        stopped.append(error)
                        return
                    read = Read(chunks=tuple(each.id for each in batch), failure=error.message)
                await self._keep(read)
                done += len(batch)
                tell(Progress("reading", done, len(self._due)))

        await together(work() for _ in range(1 if local or proposer.small else _AT_ONCE))
        if stopped:
            raise stopped[0]

    def _estimate(self, proposer: Proposer, context: int) -> ReadingEstimate:
        if proposer.small:
            names = {name for chunk in self._due for name in self._cast.doubtful(chunk)}
            calls = len(names - self._classed.keys())
            tokens = calls * _NARROW_CALL
        else:
            batches = list(self._batches(proposer, context))
            calls = len(batches)
            tokens = sum(count_messages(asking.question(each, self._kinds)) for each in batches)
            tokens += _ANSWER_SHARE * sum(count_tokens(each.text) for each in self._due)
            if self._due and not self._kinds:
                calls += 1
                tokens += count_messages(kinds.question(self._all, context))
        return ReadingEstimate(
            model=proposer.model.name, small=proposer.small, calls=calls, tokens=tokens
        )

    def _batches(self, proposer: Proposer, context: int) -> Iterator[list[Chunk]]:
        if proposer.small or self._retry:
            return ([each] for each in self._due)
        return asking.batches(self._due, context)

    async def _read(self, proposer: Proposer, batch: Sequence[Chunk]) -> Read:
        source = await asyncio.to_thread(lambda: self._sources[batch[0].id.partition(":")[0]])
        if not proposer.small:
            return await asking.read_at_once(proposer, batch, source, self._kinds)
        cast, names = await asyncio.to_thread(lambda: self._cast), _names(self._kinds)
        for name in cast.doubtful(batch[0]):
            if name not in self._classed:
                kind = await narrow.ask_kind(proposer, name, cast.context[name], names)
                await self._keep(Classed(name=name, kind=kind))
                self._classed[name] = kind
        return await asyncio.to_thread(cast.read, batch[0], source, self._classed)

    async def _keep(self, record: Record) -> None:
        keeping = asyncio.ensure_future(asyncio.to_thread(self._works.commit, self._id, [record]))
        try:
            await asyncio.shield(keeping)
        finally:
            # A stop waits for it, or going on at once would ask for the same again.
            await keeping

    @cached_property
    def _cast(self) -> narrow.Cast:
        return narrow.Cast(self._all, _names(self._kinds or kinds.from_headings(self._all)))

    @cached_property
    def _sources(self) -> dict[str, str]:
        return {
            digest: fold(" ".join(text for c in each.chunks for text in (*c.headings, c.text)))
            for digest, each in self._contents.sources.items()
        }


def _names(of: Sequence[EntityKind]) -> list[str]:
    return [each.name for each in of]
