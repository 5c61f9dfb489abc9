"""Jobs that several processes share: each sees how they stand, and one takes over from another."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pydantic import TypeAdapter

from ..errors import StoreError
from ..events import Failure
from ..jobs import Job, Jobs, Work, under_way
from ..models.model import OnProgress
from ..store.board import Board, Posting
from .hub import Hub

_JOB = TypeAdapter(Job)
_STOP = "stop-job"
_TICK_SECONDS, _PATIENCE_SECONDS = 0.5, 30
# A job that ends every process that tries it must not end them all.
_MOST_HANDOVERS = 3
_INTERRUPTED = Failure(
    code="interrupted", message="The server stopped before this was done. Finished work is kept."
)


class SharedJobs(Jobs):
    def __init__(self, hub: Hub, board: Board) -> None:
        super().__init__()
        self._hub, self._board = hub, board
        # What the board says of each job that runs here.
        self._posted: dict[str, Posting] = {}
        # The hub's locks are the process's, so its own tasks take turns.
        self._turn = asyncio.Lock()
        self._handing_on: set[str] = set()
        self._ticking: asyncio.Task[None] | None = None
        hub.listen(_STOP, lambda _sender, key: self._stop(key))
        hub.listen(Hub.LOST, lambda _sender, _message: self._hand_on())

    def open(self, resume: Callable[[str], Work]) -> None:
        self._resume = resume
        self._ticking = asyncio.create_task(self._tick())

    async def start(self, key: str, work: Work, task: str = "") -> None:
        async with self._turn:
            # One that has just ended elsewhere says so a moment before it lets go.
            for _ in range(10):
                if key not in self._tasks and await self._claim(key):
                    return await self._take(Posting(key, True, task, 0, "{}"), work)
                if (job := await asyncio.to_thread(self.get, key)) and job.running:
                    break
                await asyncio.sleep(0.05)
            raise under_way()

    def get(self, key: str) -> Job | None:
        if job := super().get(key):
            return job
        posting = self._board.get(key)
        return posting and _JOB.validate_json(posting.news)

    async def cancel(self, key: str) -> None:
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < give_up:
            await super().cancel(key)
            async with self._turn:
                if key not in self._tasks and await self._claim(key):
                    try:
                        return await asyncio.to_thread(self._board.remove, key)
                    finally:
                        await self._hub.release(_lock(key))
            self._hub.send(_STOP, key)
            await asyncio.sleep(0.1)
        raise StoreError("The work is in another server process, which does not answer.")

    async def close(self) -> None:
        """What is under way is left for another process, or for this one's next start."""
        if self._ticking:
            async with self._turn:
                self._ticking.cancel()
            await asyncio.wait([self._ticking])
        self._hand_on()
        if self._tasks:
            await asyncio.wait(list(self._tasks.values()))

    async def _take(self, posting: Posting, work: Work) -> None:
        try:
            await asyncio.to_thread(self._board.post, posting)
        except BaseException:
            await self._hub.release(_lock(posting.key))
            raise
        self._posted[posting.key] = posting
        await self._begin(posting.key, work)

    async def _ended(self, key: str, job: Job) -> None:
        posting = self._posted[key]
        with suppress(StoreError):
            if key not in self._handing_on:
                ended = Job(False, job.progress, job.failure)
                news = _JOB.dump_json(ended).decode()
                await asyncio.to_thread(
                    self._board.post, posting._replace(running=False, news=news)
                )
        await self._hub.release(_lock(key))
        self._handing_on.discard(key)
        del self._posted[key], self._jobs[key]

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            with suppress(StoreError):
                async with self._turn:
                    for key in await asyncio.to_thread(self._board.running):
                        await (self._report(key) if key in self._tasks else self._adopt(key))

    async def _report(self, key: str) -> None:
        if job := self._jobs.get(key):
            news = _JOB.dump_json(job).decode()
            if news != self._posted[key].news:
                self._posted[key] = self._posted[key]._replace(news=news)
                await asyncio.to_thread(self._board.report, key, news)

    async def _adopt(self, key: str) -> None:
        if not await self._claim(key):
            return None
        try:
            posting = await asyncio.to_thread(self._board.get, key)
        except BaseException:
            await self._hub.release(_lock(key))
            raise
        if not (posting and posting.running):
            return await self._hub.release(_lock(key))
        can = posting.task and posting.handovers < _MOST_HANDOVERS
        work = partial(self._resumed, posting.task) if can else partial(self._give_up, key)
        return await self._take(posting._replace(handovers=posting.handovers + 1), work)

    async def _resumed(self, task: str, progress: OnProgress) -> None:
        await self._resume(task)(progress)

    async def _give_up(self, key: str, _progress: OnProgress) -> None:
        self._jobs[key].failure = _INTERRUPTED

    async def _claim(self, key: str) -> bool:
        return await self._hub.claim(_lock(key)) == self._hub.address

    def _hand_on(self) -> None:
        self._handing_on |= set(self._tasks)
        for key in self._tasks:
            self._stop(key)


def _lock(key: str) -> str:
    return f"job {key}"
