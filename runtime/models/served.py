"""A model on a server: its retries and time-outs, and the OpenAI-compatible API."""

import asyncio
import copy
import random
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any
from urllib.parse import urlsplit

from .connection import Connection
from .context import discover_context, looks_truncated
from .dialect import Dialect
from .endpoint import Endpoint
from .failures import Failure, PassingError, diagnose, dig, no_key, wrong_address
from .model import Chunk, ContextFullError, ModelError, Reasoning, Remark, Request, Text
from .presets import PRESETS
from .reply import Reply
from .settings import tidy_key

RETRIES = 3
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0
FIRST_TOKEN_SECONDS = 300.0
STALL_SECONDS = 60.0
# How long to wait for the token counts that may follow a finished reply.
USAGE_SECONDS = 5.0


class ServedModel:
    """Another API replaces the three attributes below, `_reach`, `names` and `_find_context`."""

    writes_directives = True
    _path = "/chat/completions"
    _dialect_type = Dialect
    _reply_type = Reply

    def __init__(self, connection: Connection, key: str | None, server: str | None = None) -> None:
        address, preset = connection.address, PRESETS[connection.kind]
        assert address is not None
        key = tidy_key(key)
        if server is None:
            custom = connection.kind == "custom"
            server = f"The server at {urlsplit(address).netloc}" if custom else preset.label
        if preset.needs_key and address == preset.base_url and not key:
            raise no_key(server)
        self.name = connection.model
        self._connection = connection
        self._endpoint = self._reach(address, server, key)
        self._dialect = self._dialect_type(connection)
        self._caveats = self._dialect.caveats()
        self._has_key = bool(key)
        self._context = connection.context
        self._looked_up = False
        self._has_replied = False
        self._warned = False

    def _reach(self, address: str, server: str, key: str | None) -> Endpoint:
        return Endpoint(address, server, key, {"Authorization": f"Bearer {key}"} if key else {})

    async def names(self) -> list[str]:
        try:
            data = await self._endpoint.get(f"{self._endpoint.address}/models")
        except Failure as failure:
            raise self._diagnose(failure) from None
        rows = data if isinstance(data, list) else dig(data, "data")
        # Ollama with no models says `"data": null`.
        if not isinstance(rows, list) and dig(data, "object") != "list":
            raise wrong_address(self._endpoint.name)
        names = {name for row in rows or [] if isinstance(name := dig(row, "id"), str)}
        if self._connection.kind == "gemini":
            names = {name.removeprefix("models/") for name in names}
        return sorted(names)

    async def context_size(self) -> int | None:
        if self._context is None and not self._looked_up:
            self._context = await self._find_context()
            self._looked_up = True
        return self._context

    async def _find_context(self) -> int | None:
        return await discover_context(self._endpoint, self._connection.kind, self.name)

    async def stream(self, request: Request) -> AsyncGenerator[Chunk, None]:
        while self._caveats:
            yield Remark(self._caveats.pop(0))
        # Amendments are guesses, kept only once a request with them is answered.
        dialect = copy.deepcopy(self._dialect)
        retries = 0
        while True:
            body = dialect.body(request)
            shown = answered = False
            try:
                async with aclosing(self._attempt(request, body)) as chunks:
                    async for chunk in chunks:
                        shown |= isinstance(chunk, Text | Reasoning)
                        # Only once, or a long reply would undo what calls beside it learn.
                        if not answered:
                            dialect.answered(body)
                            self._dialect, answered = dialect, True
                        yield chunk
                return
            except Failure as failure:
                error = self._diagnose(failure)
                amendable = not shown and error.code in ("refused", "template", "server-error")
                change = dialect.amend(failure, body) if amendable else None
            except ModelError as raised:
                error, change = raised, None

            if change:
                yield Remark(change)
                continue
            if isinstance(error, ContextFullError) and error.size:
                self._context = error.size
            if (
                shown
                or request.hurried
                or retries == RETRIES
                or not isinstance(error, PassingError)
            ):
                raise error
            pause = error.wait
            if pause is None:
                pause = FIRST_PAUSE * 2**retries * random.uniform(0.75, 1.25)
            if pause > LONGEST_PAUSE:
                raise ModelError(error.code, error.message, f"It asks for a wait of {pause:.0f} s.")
            retries += 1
            yield Remark(f"{error.message} Trying again in {pause:.0f} s.")
            await asyncio.sleep(pause)

    async def _attempt(self, request: Request, body: dict[str, Any]) -> AsyncGenerator[Chunk, None]:
        now = asyncio.get_running_loop().time
        reply = self._reply_type(self._endpoint.name)
        patience, begun = self._connection.first_token_timeout or FIRST_TOKEN_SECONDS, False
        deadline = now() + patience
        async with aclosing(self._endpoint.events(self._path, body)) as events:
            while True:
                try:
                    async with asyncio.timeout_at(deadline):
                        event = await anext(events)
                except StopAsyncIteration:
                    break
                except (TimeoutError, PassingError) as error:
                    if reply.reason:
                        break
                    if isinstance(error, PassingError):
                        raise
                    raise self._stalled(patience, begun) from None
                # Only words are progress: comments and empty events leave the deadline alone.
                for chunk in reply.read(event):
                    yield chunk
                    # A model may think in silence after a blank line or a summary of its thoughts.
                    if isinstance(chunk, Text) and chunk.text.strip():
                        patience, begun = self._connection.stall_timeout or STALL_SECONDS, True
                    deadline = now() + patience
                if reply.reason:
                    deadline = min(deadline, now() + USAGE_SECONDS)

        if not self._has_replied:
            # Ollama and LM Studio name their window only once the model is loaded.
            self._has_replied, self._looked_up = True, False
        for remark in reply.remarks():
            yield remark
        finish = reply.finish()
        if not self._warned and looks_truncated(request, finish.prompt_tokens):
            self._warned = True
            yield Remark(
                f"The server read only {finish.prompt_tokens:,} tokens of a longer prompt, so the "
                "narrator may forget things. Give the model a larger context on the server "
                "(for Ollama, OLLAMA_CONTEXT_LENGTH), or set its true size here."
            )
        yield finish

    def _stalled(self, seconds: float, begun: bool) -> ModelError:
        what = "stalled: it wrote nothing more for" if begun else "stalled: no reply began within"
        return ModelError(
            "stalled",
            f"{self._endpoint.name} {what} {seconds:g} s.",
            "Try again. If the model is only slow, allow it longer in the model settings.",
        )

    def _diagnose(self, failure: Failure) -> ModelError:
        return diagnose(failure, self._endpoint.name, self.name, self._has_key)

    async def close(self) -> None:
        await self._endpoint.close()
