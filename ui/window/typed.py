"""The creator as narrator."""

import asyncio
from collections.abc import AsyncGenerator, Callable

from ...runtime.models.model import Chunk, Finish, Request, Text


class TypedNarrator:
    """A model that waits for a reply to be typed. The prompt is built and traced as for any."""

    name = "you"
    writes_directives = True

    def __init__(self, on_waiting: Callable[[bool], None]) -> None:
        self._on_waiting = on_waiting
        self._reply: asyncio.Future[str] | None = None

    def give(self, text: str) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result(text)

    async def context_size(self) -> int | None:
        return None

    async def stream(self, request: Request) -> AsyncGenerator[Chunk, None]:
        self._reply = asyncio.get_running_loop().create_future()
        self._on_waiting(True)
        try:
            text = await self._reply
        finally:
            self._on_waiting(False)
        yield Text(text)
        yield Finish("stop")

    async def close(self) -> None:
        """It holds nothing."""
