"""Passing a stream of text on in fewer, longer pieces while many are flowing at once.

Each piece costs a read, and a message to every watcher. On a busy server those would hold up other
players' first words. A stream's own first words never wait.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

# Up to so many streams, nothing is held back. Each one more adds to the pause between pieces.
_UNHURRIED, _SECONDS_EACH, _LONGEST_PAUSE = 10, 0.008, 0.5

_flowing: set[object] = set()


@contextmanager
def paced(take: Callable[[str], bool]) -> Iterator[Callable[[str], Awaitable[None]]]:
    """Gives a function for each piece. `take` says whether anything has been shown yet."""
    loop, held, shown = asyncio.get_running_loop(), list[str](), False
    # Set while pieces come without a wait, since they had gathered. It goes off at the next wait.
    gathering: asyncio.Handle | None = None

    def flush() -> None:
        nonlocal gathering, shown
        if gathering:
            gathering.cancel()
        text, held[:], gathering = "".join(held), [], None
        shown = take(text) if text else shown

    async def add(text: str) -> None:
        nonlocal gathering
        held.append(text)
        pause = min((len(_flowing) - _UNHURRIED) * _SECONDS_EACH, _LONGEST_PAUSE)
        if pause <= 0 or not shown:
            flush()
        elif gathering is None:
            await asyncio.sleep(pause)
            gathering = loop.call_soon(flush)

    _flowing.add(add)
    try:
        yield add
    finally:
        _flowing.remove(add)
        flush()
