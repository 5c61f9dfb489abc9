"""The narrator and the referee of a playtest."""

import json
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from itertools import cycle

from ..models.model import Chunk, Finish, Message, Model, ModelError, Request, Text

NO_REPLY = "no-scripted-reply"
# Uneven, so that directives are cut in many different places.
_CHUNK_LENGTHS = (1, 7, 3, 29, 2, 61, 13, 127, 5, 251)


class ScriptedModel:
    """Says the script's replies, or has a live model answer. Either way it notes the prompt."""

    def __init__(self, live: Model | None = None) -> None:
        self.name = live.name if live else "scripted"
        self.writes_directives = live.writes_directives if live else True
        self.replies: deque[str] = deque()
        self.prompt: list[Message] | None = None
        self._live = live

    async def context_size(self) -> int | None:
        return await self._live.context_size() if self._live else None

    async def stream(self, request: Request) -> AsyncGenerator[Chunk, None]:
        if not self._live and not self.replies:
            hint = "Add `reply:` to the step, or run with --live."
            raise ModelError(NO_REPLY, "The narrator has no reply to give.", hint)
        self.prompt = request.messages
        async with aclosing(self._live.stream(request) if self._live else self._recite()) as chunks:
            async for chunk in chunks:
                yield chunk

    async def _recite(self) -> AsyncGenerator[Chunk, None]:
        reply, at, lengths = self.replies.popleft(), 0, cycle(_CHUNK_LENGTHS)
        while at < len(reply):
            yield Text(reply[at : (at := at + next(lengths))])
        yield Finish("stop")

    async def close(self) -> None:
        """The live model belongs to whoever opened it."""


class ScriptedReferee:
    """Finds that the step's first reply shows what the script says, and that it changes nothing."""

    name = "scripted"
    writes_directives = True

    def __init__(self) -> None:
        self.shows: Sequence[str] = ()

    async def context_size(self) -> int | None:
        return None

    async def stream(self, request: Request) -> AsyncGenerator[Chunk, None]:
        # The question ends with the narration, and a line that closes it.
        quote = request.messages[-1]["content"].splitlines()[-2]
        shown = [{"quote": quote, "statement": statement} for statement in self.shows]
        self.shows = ()
        yield Text(json.dumps({"changes": [], "shown": shown}))
        yield Finish("stop")

    async def close(self) -> None:
        """It holds nothing."""
