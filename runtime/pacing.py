"""Passing a stream of text on in fewer, longer pieces while many are flowing at once.

Each piece costs every watcher a message, and on a busy server those would hold up other players'
first words. A stream's own first piece never waits.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Up to so many streams, nothing is held back. Each one more adds to the pause between pieces.
_UNHURRIED, _SECONDS_EACH, _LONGEST_PAUSE = 10, 0.003, 0.5

_flowing: set[object] = set()


@contextmanager
def paced(take: Callable[[str], bool]) -> Iterator[Callable[[str], None]]:
    """Gives a function for each piece. `take` says whether anything has been shown yet."""
    loop, held, due = asyncio.get_running_loop(), list[str](), 0.0
    timer: asyncio.TimerHandle | None = None

    def flush() -> None:
        nonlocal due, timer
        if timer:
            timer.cancel()
        text, held[:], timer = "".join(held), [], None
        if text and take(text):
            pause = max(len(_flowing) - _UNHURRIED, 0) * _SECONDS_EACH
            due = loop.time() + min(pause, _LONGEST_PAUSE)

    def add(text: str) -> None:
        nonlocal timer
        held.append(text)
        if loop.time() >= due:
            flush()
        elif timer is None:
            timer = loop.call_at(due, flush)

    _flowing.add(add)
    try:
        yield add
    finally:
        _flowing.remove(add)
        flush()
