"""One at a time in a data folder, among all the threads and processes that use it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_threads: dict[Path, threading.RLock] = {}


@contextmanager
def turn_in(folder: Path) -> Iterator[None]:
    """It blocks. Whoever has the turn may take it again."""
    from filelock import FileLock

    with _threads.setdefault(folder, threading.RLock()):
        lock = FileLock(folder / ".lock", is_singleton=True)
        # Where nothing can be written, whatever comes next will say so better.
        with suppress(OSError):
            lock.acquire(poll_interval=0.01)
        try:
            yield
        finally:
            lock.release()
