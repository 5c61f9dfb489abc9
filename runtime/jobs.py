"""Long work that goes on whether or not anybody watches it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from copy import copy
from dataclasses import dataclass
from typing import Any

from ..spec.problems import LoadError
from .asking import refused
from .errors import RefusedError, StoreError
from .events import Failure
from .models.model import ModelError, OnProgress, Progress

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class Job:
    """What a job makes, it keeps in the store itself, so that it can be resumed."""

    running: bool = True
    progress: Progress | None = None
    failure: Failure | None = None


class Jobs:
    """In this process. One at a time runs under each key."""

    def __init__(self) -> None:
        self._user = ""
        self._jobs: dict[str, Job] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def of(self, user: str) -> "Jobs":
        """The same jobs, under keys that are this user's alone."""
        view = copy(self)
        view._user = f"{user} "
        return view

    def start(self, key: str, work: Callable[[OnProgress], Coroutine[Any, Any, object]]) -> None:
        key = self._user + key
        if key in self._tasks:
            raise refused("Starting", "that work is under way already")
        self._jobs[key] = job = Job()

        def note(progress: Progress) -> None:
            job.progress = progress

        async def run() -> None:
            try:
                await work(note)
            except Exception as error:
                job.failure = _explained(error)

        def ended(_task: object) -> None:
            job.running = False
            del self._tasks[key]

        self._tasks[key] = asyncio.create_task(run())
        self._tasks[key].add_done_callback(ended)

    def get(self, key: str) -> Job | None:
        """The latest under this key, since the process began."""
        return self._jobs.get(self._user + key)

    async def cancel(self, key: str) -> None:
        if task := self._tasks.get(self._user + key):
            task.cancel()
            await asyncio.wait([task])

    async def close(self) -> None:
        await asyncio.gather(*map(self.cancel, list(self._tasks)))


def _explained(error: Exception) -> Failure:
    match error:
        case ModelError() | StoreError():
            return Failure.of(error)
        case RefusedError():
            return Failure(code=error.refusal.code, message=str(error))
        case LoadError():
            first = error.problems[0]
            return Failure(code=first.code, message=first.message, hint=first.hint)
    _log.error("A job failed", exc_info=error)
    return Failure(code="fault", message="Taleloom hit a fault of its own. Finished work is kept.")
