"""Long work that goes on whether or not anybody watches it."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from .asking import refused
from .errors import RefusedError
from .events import Failure
from .models.model import OnProgress, Progress


@dataclass(slots=True)
class Job:
    """What a job makes, it keeps in the store itself, so that it can be resumed."""

    running: bool = True
    progress: Progress | None = None
    failure: Failure | None = None


Work = Callable[[OnProgress], Coroutine[Any, Any, object]]


class Jobs:
    """In this process. One at a time runs under each key."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        # The part of each task that can be cancelled.
        self._working: dict[str, asyncio.Task[object]] = {}

    def open(self, resume: Callable[[str], Work]) -> None:
        """`resume` gives the work that a task describes, where there are others to take it from."""

    async def start(self, key: str, work: Work, task: str = "") -> None:
        """`task` describes the work to another process, which takes it on if this one ends."""
        if key in self._tasks:
            raise under_way()
        await self._begin(key, work)

    def get(self, key: str) -> Job | None:
        """The latest under this key. It may block."""
        return self._jobs.get(key)

    async def cancel(self, key: str) -> None:
        if task := self._tasks.get(key):
            self._stop(key)
            await asyncio.wait([task])

    async def close(self) -> None:
        await asyncio.gather(*map(self.cancel, list(self._tasks)))

    async def _begin(self, key: str, work: Work) -> None:
        self._jobs[key] = job = Job()

        def note(progress: Progress) -> None:
            job.progress = progress

        async def see_through() -> None:
            await asyncio.wait([working])
            del self._working[key]
            if not working.cancelled() and (error := working.exception()):
                job.failure = Failure.of(error)
            await self._ended(key, job)
            job.running = False
            del self._tasks[key]

        self._working[key] = working = asyncio.create_task(work(note))
        self._tasks[key] = asyncio.create_task(see_through())
        # The work has begun by the time that anyone can cancel it.
        await asyncio.sleep(0)

    async def _ended(self, key: str, job: Job) -> None:
        """Before anyone hears of it."""

    def _stop(self, key: str) -> None:
        if (working := self._working.get(key)) and not working.cancelling():
            working.cancel()


@dataclass(frozen=True, slots=True)
class OwnJobs:
    """The same jobs, under keys that are one user's alone."""

    jobs: Jobs
    user: str

    async def start(self, key: str, work: Work, task: str = "") -> None:
        await self.jobs.start(f"{self.user} {key}", work, task)

    def get(self, key: str) -> Job | None:
        return self.jobs.get(f"{self.user} {key}")

    async def cancel(self, key: str) -> None:
        await self.jobs.cancel(f"{self.user} {key}")


def under_way() -> RefusedError:
    return refused("Starting", "that work is under way already")
