"""From a connection to a model that answers."""

import asyncio
import time
from contextlib import aclosing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .connection import EMBEDDED, TINY, Connection
from .model import Model, ModelError, OnProgress, Remark, Request, Text

if TYPE_CHECKING:
    from .served import ServedModel


@dataclass(frozen=True, slots=True)
class Trial:
    text: str
    seconds: float
    remarks: tuple[str, ...] = ()


async def open_model(
    connection: Connection, key: str | None = None, progress: OnProgress | None = None
) -> Model:
    """An embedded model is fetched and started. A server is not contacted until it is used."""
    connection.require_model()
    if connection.images:
        message = f"{connection.model} is an image model, and cannot write."
        raise ModelError("bad-setting", message, "Choose another model.")
    if connection.address:
        return await asyncio.to_thread(served_model, connection, key)
    from .embedded import EmbeddedModel

    model = EmbeddedModel(connection)
    await model.start(progress)
    return model


async def list_models(connection: Connection, key: str | None = None) -> list[str]:
    """What the connection's server offers. Its `model` is not read, and may be empty."""
    if not connection.address:
        return [EMBEDDED, TINY]
    model = await asyncio.to_thread(served_model, connection, key)
    try:
        return await model.names()
    finally:
        await model.close()


async def try_model(model: Model) -> Trial:
    """Asks for one sentence, in the shape that a story's prompt has."""
    request = Request(
        [
            {"role": "system", "content": "You narrate a story. Answer with one short sentence."},
            {"role": "user", "content": "I open the door of the old inn. What do I see?"},
        ],
        # Leaves a reasoning model room to think first; a small one would ramble.
        max_tokens=1024 if model.writes_directives else 60,
        hurried=True,
    )
    started = time.monotonic()
    async with aclosing(model.stream(request)) as stream:
        chunks = [chunk async for chunk in stream]
    text = "".join(chunk.text for chunk in chunks if isinstance(chunk, Text))
    remarks = tuple(chunk.text for chunk in chunks if isinstance(chunk, Remark))
    return Trial(text.rpartition("</think>")[2].strip(), time.monotonic() - started, remarks)


async def try_image_model(connection: Connection, key: str | None) -> Trial:
    """Asks only for the server's list of models, since a picture may cost money."""
    connection.require_model()
    started = time.monotonic()
    listed = connection.model in await list_models(connection, key)
    remark = f"The server does not list {connection.model}. Check the name: it may work even so."
    return Trial("", time.monotonic() - started, () if listed else (remark,))


def served_model(
    connection: Connection, key: str | None, server: str | None = None
) -> "ServedModel":
    """Call it in a thread: importing `openai` and loading certificates would hold up the loop."""
    from .anthropic import AnthropicModel
    from .served import ServedModel

    adapter = AnthropicModel if connection.kind == "anthropic" else ServedModel
    return adapter(connection, key, server)
