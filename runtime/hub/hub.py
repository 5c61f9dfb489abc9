"""The hub of a process that is alone. `PostgresHub` is the same for several."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any

# It is given the sender's address and the message, and must not block.
Listener = Callable[[int, Any], None]

_log = logging.getLogger(__name__)


class Hub:
    """Messages are JSON. One sender's arrive in order, and none is kept for later."""

    # A process has ended. The message is its address.
    LEFT = "left"
    # This process was cut off, and holds nothing any more. It comes back under a new address.
    LOST = "lost"

    shared = False

    def __init__(self) -> None:
        self.address = 0
        self._listeners: dict[str, list[Listener]] = defaultdict(list)

    @property
    def connected(self) -> bool:
        return True

    async def open(self) -> None:
        """Raises `StoreError`."""

    async def close(self) -> None:
        """Lets go of everything."""

    async def claim(self, key: str) -> int:
        """The address of the key's holder, which is this process if nobody held it.

        A process holds a key once, however often it claims it. Raises `StoreError`.
        """
        return self.address

    async def release(self, key: str) -> None:
        """What was sent before is on its way by then."""

    def is_there(self, address: int) -> bool:
        """As of a moment ago."""
        return address == self.address

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].append(listener)

    def send(self, topic: str, message: Any, to: int | None = None) -> None:
        """To one process, or to all, this one included."""
        if to in (None, self.address):
            asyncio.get_running_loop().call_soon(self._deliver, topic, self.address, message)

    def _deliver(self, topic: str, sender: int, message: Any) -> None:
        for listener in self._listeners[topic]:
            try:
                listener(sender, message)
            except Exception:
                _log.exception("A message between processes could not be dealt with")
