"""One picture from an OpenAI-compatible image server."""

import asyncio
import base64
import io
import time
from collections.abc import Callable
from contextlib import aclosing
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpx2
from PIL import Image

from ..prompt.tokens import count_tokens
from ..steps import Usage
from .endpoint import Endpoint
from .failures import Failure, count, diagnose, dig, no_key
from .model import ModelError
from .pool import Keyed
from .presets import PRESETS
from .served import FIRST_TOKEN_SECONDS
from .settings import tidy_key

MOST_BYTES = 32 * 2**20
MOST_PIXELS = 4096 * 4096
_LONGEST_SIDE = 2048


class Drawn(NamedTuple):
    # WebP, whatever the server sent.
    content: bytes
    width: int
    height: int


async def draw(keyed: Keyed, prompt: str, spend: Callable[[Usage], None]) -> Drawn:
    """An answered call is passed to `spend`, even if its picture is bad. Raises `ModelError`."""
    model, patience = keyed.connection.model, keyed.connection.first_token_timeout
    server, began = await asyncio.to_thread(_ImageServer, keyed), time.monotonic()
    try:
        async with asyncio.timeout(patience := patience or FIRST_TOKEN_SECONDS):
            answer = await server.generate(model, prompt)
            spend(_usage(model, prompt, answer, round(time.monotonic() - began, 3)))
            content = await server.content_of(dig(answer, "data", 0))
    except Failure as failure:
        raise diagnose(failure, server.name, model, bool(keyed.key)) from None
    except TimeoutError:
        message = f"{server.name} sent no picture within {patience:g} s."
        hint = "Try again. If the model is only slow, allow it longer in the model settings."
        raise ModelError("stalled", message, hint) from None
    finally:
        await server.close()
    return await asyncio.to_thread(_verified, content, server.name)


class _ImageServer(Endpoint):
    def __init__(self, keyed: Keyed) -> None:
        connection, key = keyed.connection, tidy_key(keyed.key)
        address, preset = connection.address, PRESETS[connection.kind]
        assert address is not None
        custom = connection.kind == "custom"
        name = f"The server at {urlsplit(address).netloc}" if custom else preset.label
        if preset.needs_key and address == preset.base_url and not key:
            raise no_key(name)
        super().__init__(address, name, key, {"Authorization": f"Bearer {key}"} if key else {})

    async def generate(self, model: str, prompt: str) -> Any:
        body = {"model": model, "prompt": prompt, "n": 1}
        try:
            return await self._post(body | {"response_format": "b64_json"})
        except Failure as failure:
            # Some models always answer in base64, and refuse to be asked for it.
            if "response_format" not in f"{failure.words} {failure.parameter}":
                raise
        return await self._post(body)

    async def content_of(self, picture: Any) -> bytes:
        encoded, url = dig(picture, "b64_json"), dig(picture, "url")
        if not encoded and isinstance(url, str) and url:
            if not url.startswith("data:"):
                return await self._fetch(url)
            encoded = url
        if not (encoded and isinstance(encoded, str)):
            raise _unusable(self.name, "an answer with no picture in it")
        try:
            return base64.b64decode(encoded.rpartition(",")[2])
        except ValueError:
            raise _unusable(self.name, "something that is not a picture") from None

    async def _post(self, body: dict[str, Any]) -> Any:
        with self._faults():
            response = await self._client.post(
                "/images/generations", body=body, cast_to=httpx2.Response, stream=True
            )
            return self._parse(await self._read(response), response)

    async def _fetch(self, link: str) -> bytes:
        """The user chose this server and no other, and its key goes with every request."""
        home = httpx2.URL(f"{self.address}/")
        try:
            url = home.join(link)
        except (httpx2.InvalidURL, ValueError):
            raise _unusable(self.name, "a link that cannot be read") from None
        if (url.scheme, url.netloc) != (home.scheme, home.netloc):
            raise ModelError(
                "picture-elsewhere",
                f"{self.name} answered with a link to another address, which is not followed.",
                "Choose an image model that can answer in base64 (b64_json).",
            )
        with self._faults():
            response = await self._client.get(str(url), cast_to=httpx2.Response, stream=True)
            return await self._read(response)

    async def _read(self, response: httpx2.Response) -> bytes:
        content = bytearray()
        async with aclosing(response):
            async for block in response.aiter_bytes():
                content += block
                if len(content) > MOST_BYTES:
                    raise _unusable(self.name, f"more than {MOST_BYTES // 2**20} MB")
        return bytes(content)


def _usage(model: str, prompt: str, answer: Any, seconds: float) -> Usage:
    read, made = (count(dig(answer, "usage", f"{way}_tokens")) for way in ("input", "output"))
    return Usage(model, read or count_tokens(prompt), None, made or 0, seconds, seconds, not read)


def _verified(content: bytes, server: str) -> Drawn:
    """Only its pixels are kept, which also makes it about a tenth of a PNG's size."""
    too_large = _unusable(server, f"a picture of more than {MOST_PIXELS:,} pixels")
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP")) as sent:
            if sent.width * sent.height > MOST_PIXELS:
                raise too_large
            picture = sent.convert("RGBA" if sent.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise _unusable(server, "something that is not a whole PNG, JPEG or WebP picture") from None
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    picture.save(kept := io.BytesIO(), "WEBP", quality=90)
    return Drawn(kept.getvalue(), *picture.size)


def _unusable(server: str, what: str) -> ModelError:
    return ModelError(
        "bad-picture", f"{server} sent {what}.", "Try again, or choose another model."
    )
