"""HTTP to one server: JSON in, JSON out, and every fault a `Failure` or a `ModelError`."""

import asyncio
import json
import ssl
from collections.abc import AsyncGenerator, Generator
from contextlib import aclosing, contextmanager
from typing import Any

import httpx2
import openai

from .connection import is_loopback
from .failures import PassingError, error_in, read_failure, wrong_address
from .model import ModelError

_HEADERS = {
    "accept",
    "accept-encoding",
    "connection",
    "content-length",
    "content-type",
    "host",
    "user-agent",
}
_LOOKUP_SECONDS = 15


class Endpoint:
    def __init__(self, address: str, name: str, key: str | None, headers: dict[str, str]) -> None:
        self.address = address
        self.name = name
        self._key = key
        self._headers = headers
        try:
            http = openai.DefaultAsyncHttpxClient(
                follow_redirects=False,
                trust_env=not is_loopback(address),
                event_hooks={"request": [self._sign]},
            )
        except (ImportError, OSError, ValueError, httpx2.InvalidURL):
            raise ModelError(
                "unreachable",
                "This computer's proxy or certificate settings cannot be used.",
                "Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE. SOCKS needs the socksio package.",
            ) from None
        self._client = openai.AsyncOpenAI(
            base_url=address,
            api_key="set-when-sent",
            max_retries=0,
            # Keep-alive comments defeat a read time-out, so the caller times the reply.
            timeout=httpx2.Timeout(None, connect=15),
            http_client=http,
        )

    async def _sign(self, request: httpx2.Request) -> None:
        # The `openai` package adds secrets from OPENAI_* variables, whichever server it calls.
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        request.headers.update(self._headers)

    async def get(self, url: str) -> Any:
        with self._faults():
            async with asyncio.timeout(_LOOKUP_SECONDS):
                response = await self._client.get(url, cast_to=httpx2.Response)
        return self._parse(response.content, response)

    async def events(self, path: str, body: dict[str, Any]) -> AsyncGenerator[Any, None]:
        """Each event of a streamed completion, or the whole body if the server sent just one.

        The package's own stream finds nothing in such a body, and misses most shapes of error.
        """
        with self._faults():
            response = await self._client.post(
                path, body=body, cast_to=httpx2.Response, stream=True
            )
            async with aclosing(response), aclosing(_payloads(response)) as payloads:
                async for payload in payloads:
                    yield self._parse(payload, response)

    def _parse(self, payload: bytes, response: httpx2.Response) -> Any:
        try:
            data = _json(payload)
        except ValueError:
            if "event-stream" not in response.headers.get("content-type", ""):
                raise wrong_address(self.name) from None
            raise PassingError(
                "bad-reply", f"{self.name} sent a reply that cannot be read.", "Try again."
            ) from None
        if error_in(data):
            raise read_failure(None, data, response.headers, self._key)
        return data

    @contextmanager
    def _faults(self) -> Generator[None, None, None]:
        try:
            yield
        except openai.APIStatusError as error:
            raise self._refusal(error) from None
        except (openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
            raise self._broken(error) from None

    def _refusal(self, error: openai.APIStatusError) -> Exception:
        response = error.response
        if response.status_code < 400:
            return wrong_address(self.name, " It redirects to another address.")
        try:
            body = _json(response.content)
        except (ValueError, httpx2.ResponseNotRead):
            body = error.body
        return read_failure(response.status_code, body, response.headers, self._key)

    def _broken(self, error: BaseException) -> ModelError:
        causes = [error]
        while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
            causes.append(cause)
        if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in causes):
            message = f"{self.name} has a certificate that this computer does not trust."
            return ModelError("unreachable", message, "Check the base URL and the certificate.")
        lost = httpx2.ReadError | httpx2.WriteError | httpx2.ProtocolError | httpx2.DecodingError
        if any(isinstance(cause, lost) for cause in causes):
            return PassingError("cut-off", f"{self.name} dropped the connection.", "Try again.")
        return ModelError(
            "unreachable",
            f"Nothing answers at {self.address}.",
            "Check that the server is running, and that the base URL is right (http or https).",
        )

    async def close(self) -> None:
        await self._client.close()


def _json(payload: bytes) -> Any:
    try:
        return json.loads(payload.decode("utf-8-sig", "replace"), strict=False)
    except RecursionError:
        raise ValueError("nested too deeply") from None


async def _payloads(response: httpx2.Response) -> AsyncGenerator[bytes, None]:
    plain: list[bytes] = []
    async with aclosing(_lines(response)) as lines:
        async for line in lines:
            name, _, value = line.removeprefix(b"\xef\xbb\xbf").partition(b":")
            if name == b"data" and value.strip() == b"[DONE]":
                return
            if name == b"data" and value.strip():
                yield value
            elif name == b"error":  # Older llama.cpp.
                yield b'{"error":%b}' % value
            elif name.strip() not in (b"", b"data", b"event", b"id", b"retry"):
                plain.append(line)
    if plain:
        yield b"\n".join(plain)


async def _lines(response: httpx2.Response) -> AsyncGenerator[bytes, None]:
    # Split as bytes: split as text, a U+2028 in the story would end a line too.
    rest = b""
    async for block in response.aiter_bytes():
        *lines, rest = (rest + block).replace(b"\r", b"\n").split(b"\n")
        for line in lines:
            yield line
    yield rest
