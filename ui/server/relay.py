"""Passing a request or a socket to the process in which its story is open.

A route finds that out by opening the story, so it must change nothing before it does. The request
then runs again from the start in that process, sign-in included, and its answer is passed back.
"""

import asyncio
import logging
import time
from base64 import b64decode, b64encode
from collections import deque
from contextlib import suppress
from itertools import count
from typing import Any

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...runtime.events import Failure
from ...runtime.hub import Hub

# In the scope of a request that another process has passed on: whether that one has a login.
RELAYED = "taleloom.relayed"

_ASKING, _ANSWERING = "relay-in", "relay-out"
_PASSED_ON = (
    *("type", "asgi", "http_version", "method", "scheme", "path", "raw_path", "root_path"),
    *("query_string", "headers", "client", "server", "subprotocols"),
)
_MOST_KEPT_BYTES = 1 << 22
_MOST_ANSWERS, _MOST_COMMANDS = 2000, 100
# A process that is shutting down keeps a story until its reply is done.
_PATIENCE_SECONDS, _PAUSE_SECONDS = 120, 0.1
_RESTARTING = 1012
# How a request ends in the other process: answered, with the story gone from there, or cut off.
_DONE, _MOVED, _CUT = "relay.done", "relay.moved", "relay.cut"

_log = logging.getLogger(__name__)


class ElsewhereError(Exception):
    """The story is open in another process. With no address, it is on its way out of this one."""

    def __init__(self, address: int | None = None) -> None:
        self.address = address


class Relay:
    def __init__(self, app: ASGIApp, hub: Hub, sockets: set[object], has_login: bool) -> None:
        """`sockets` is kept to those that browsers have open to this process."""
        self._app, self._hub, self._sockets = app, hub, sockets
        self._has_login = has_login
        self._whole_app: ASGIApp = app
        self._numbers = count()
        # Both by the other process's address and the asker's number for the request.
        self._asked: dict[tuple[int, int], asyncio.Queue[Message]] = {}
        self._served: dict[tuple[int, int], asyncio.Queue[Message]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        hub.listen(_ASKING, self._hear_asker)
        hub.listen(_ANSWERING, self._hear_answer)
        hub.listen(Hub.LEFT, lambda _sender, address: self._cut_off(address))
        hub.listen(Hub.LOST, lambda _sender, _message: self._cut_off(None))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            self._whole_app = scope["app"]
            return await self._app(scope, receive, send)
        if RELAYED in scope:
            try:
                return await self._app(scope, receive, send)
            except ElsewhereError:
                return await send({"type": _MOVED})
        client = _Client(scope, receive, send)
        self._sockets.update([] if client.method else [client])
        try:
            return await self._answer(client)
        finally:
            self._sockets.discard(client)

    async def _answer(self, client: "_Client") -> None:
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                return await self._app(client.begin(), client.receive, client.send)
            except ElsewhereError as error:
                home = error.address
            end = await self._pass_on(home, client) if home and client.can_begin else _CUT
            if end == _DONE:
                return None
            harmless = end == _MOVED or client.method in (None, "GET")
            if not (home and harmless and client.can_begin and time.monotonic() < give_up):
                return await client.turn_away()
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _pass_on(self, home: int, client: "_Client") -> str:
        number, answers = next(self._numbers), asyncio.Queue[Message]()

        def tell(message: Message) -> None:
            self._hub.send(_ASKING, [number, _packed(message)], home)

        async def pump() -> None:
            # A socket's commands stay here until the story answers, so none is lost on the way.
            while client.method or client.replaying or await client.answered.wait():
                tell(message := await client.receive())
                if message["type"].endswith(".disconnect"):
                    return

        self._asked[home, number] = answers
        scope = {key: value for key, value in client.begin().items() if key in _PASSED_ON}
        tell(scope | {RELAYED: self._has_login})
        pumping = asyncio.create_task(pump())
        try:
            while self._hub.is_there(home) or not answers.empty():
                if (message := await answers.get())["type"] in (_DONE, _MOVED, _CUT):
                    return message["type"]
                await client.send(message)
            return _CUT
        except (OSError, RuntimeError):
            return _DONE  # The client has gone.
        finally:
            pumping.cancel()
            tell({"type": _CUT})
            del self._asked[home, number]

    def _hear_answer(self, sender: int, heard: Any) -> None:
        if answers := self._asked.get((sender, heard[0])):
            _queue(answers, _unpacked(heard[1]), _MOST_ANSWERS)

    def _hear_asker(self, sender: int, heard: Any) -> None:
        key, message = (sender, heard[0]), _unpacked(heard[1])
        if message["type"] in ("http", "websocket"):
            self._served[key] = asyncio.Queue()
            self._tasks.add(task := asyncio.create_task(self._serve(key, message)))
            task.add_done_callback(self._tasks.discard)
        elif key in self._served:
            _queue(self._served[key], message, _MOST_COMMANDS)

    async def _serve(self, key: tuple[int, int], scope: Scope) -> None:
        (asker, number), inbox, end = key, self._served[key], _CUT

        async def receive() -> Message:
            if (message := await inbox.get())["type"] != _CUT:
                return message
            inbox.put_nowait(message)
            return {"type": f"{scope['type']}.disconnect", "code": _RESTARTING}

        async def send(message: Message) -> None:
            self._hub.send(_ANSWERING, [number, _packed(message)], asker)

        try:
            await self._whole_app(scope, receive, send)
            end = _DONE
        except Exception:
            _log.exception("A request from another process failed")
        finally:
            del self._served[key]
            await send({"type": end})

    def _cut_off(self, address: int | None) -> None:
        for (other, _), queue in (*self._asked.items(), *self._served.items()):
            if address in (other, None):
                queue.put_nowait({"type": _CUT})


class _Client:
    """Whoever asked. What they sent is kept until they are answered, to be sent again."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._scope, self._receive, self._send = scope, receive, send
        # None for a socket.
        self.method: str | None = scope.get("method")
        self.answered = asyncio.Event()
        self._accepted = self._closed = False
        self._kept: list[Message] = []
        self._size = 0
        self._again: deque[Message] = deque()

    @property
    def can_begin(self) -> bool:
        return not self.answered.is_set() and self._size <= _MOST_KEPT_BYTES

    @property
    def replaying(self) -> bool:
        return bool(self._again) or not self._kept

    def begin(self) -> Scope:
        self._again = deque(self._kept)
        return dict(self._scope)

    async def receive(self) -> Message:
        if self._again:
            return self._again.popleft()
        message = await self._receive()
        self._size += len(message.get("body", b""))
        if self.can_begin:
            self._kept.append(message)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] != "websocket.accept":
            self.answered.set()
            self._closed = self._closed or message["type"] == "websocket.close"
        elif self._accepted:
            return
        self._accepted = True
        await self._send(message)

    async def turn_away(self) -> None:
        if self.method is None and not self._closed:
            with suppress(OSError, RuntimeError):
                await self._send({"type": "websocket.close", "code": _RESTARTING})
        elif not self.answered.is_set():
            failure = Failure(code="restarting", message="The server is restarting. Try again.")
            await JSONResponse(failure.model_dump(), 503)(self._scope, self.receive, self._send)


def _queue(waiting: asyncio.Queue[Message], message: Message, most: int) -> None:
    """A side that does not keep up is cut off, and a tab then reconnects."""
    if waiting.qsize() >= most:
        while not waiting.empty():
            waiting.get_nowait()
        message = {"type": _CUT}
    waiting.put_nowait(message)


def _packed(value: Any) -> Any:
    """JSON has no bytes."""
    if isinstance(value, bytes):
        return {"$": b64encode(value).decode()}
    if isinstance(value, dict):
        return {key: _packed(item) for key, item in value.items()}
    return list(map(_packed, value)) if isinstance(value, list | tuple) else value


def _unpacked(value: Any) -> Any:
    if isinstance(value, dict):
        return (
            b64decode(value["$"]) if "$" in value else {k: _unpacked(v) for k, v in value.items()}
        )
    return list(map(_unpacked, value)) if isinstance(value, list) else value
