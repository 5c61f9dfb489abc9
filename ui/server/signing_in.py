"""Finding out who asks, and ending the sockets of those who are no longer signed in."""

import asyncio
from contextlib import suppress

from fastapi import Request, Response, WebSocket, WebSocketDisconnect
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...runtime.accounts import SIGN_IN_SECONDS, Roll, SignIns
from ...runtime.discretion import DISCREET_WORDS
from ...runtime.errors import StoreError
from ...runtime.events import Failure
from ...runtime.store import SignIn, Store, User
from .access import DeniedError
from .protocol.accounts import SIGNED_OUT
from .site import Site

# How soon a socket ends, whichever process or command ended its sign-in.
_WATCH_SECONDS = 1
# Of a request from a stranger or a guest. A body is read before a route can refuse it.
_MOST_BYTES = 64 * 1024


class SigningIn:
    """Puts a `User` in `scope["user"]`, or None for a stranger, and their `SignIn` beside it."""

    def __init__(self, app: ASGIApp, store: Store, site: Site) -> None:
        self._app, self._store, self._site = app, store, site
        self._owner = store.users.owner()
        # A deadline that is brought forward is what ends a socket.
        self._sockets: dict[asyncio.Timeout, str] = {}
        self._watching: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["user"], scope["sign_in"] = None if self._site.has_login else self._owner, None
        if scope["user"] or scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        try:
            sign_in = await self._find(scope)
        except StoreError:
            await _unavailable(scope, receive, send)
            return
        if sign_in:
            scope["user"], scope["sign_in"] = sign_in.user, sign_in
        if scope["type"] == "http":
            is_trusted = sign_in and sign_in.user.role != "guest"
            await self._app(scope, receive if is_trusted else _bounded(receive), send)
        elif sign_in:
            await self._attend(sign_in, scope, receive, send)
        else:
            # A page can read a close code, and not the status of a refused handshake.
            with suppress(WebSocketDisconnect):
                await (socket := WebSocket(scope, receive, send)).accept()
                await socket.close(SIGNED_OUT)

    async def _find(self, scope: Scope) -> SignIn | None:
        token = HTTPConnection(scope).cookies.get(_cookie_name(self._site))
        if token and scope["path"].startswith(("/api/", "/metrics")):
            return await asyncio.to_thread(SignIns(self._store).find, token)
        return None

    async def _attend(self, sign_in: SignIn, scope: Scope, receive: Receive, send: Send) -> None:
        visit = asyncio.timeout(None)
        try:
            async with visit:
                self._sockets[visit] = sign_in.id
                if self._watching is None or self._watching.done():
                    self._watching = asyncio.create_task(self._watch())
                await self._app(scope, receive, send)
        except TimeoutError:
            if not visit.expired():
                raise
            # The tab may have gone meanwhile.
            with suppress(OSError, RuntimeError):
                await send({"type": "websocket.close", "code": SIGNED_OUT})
        finally:
            self._sockets.pop(visit, None)

    async def _watch(self) -> None:
        """One query for all of this process's sockets."""
        while self._sockets:
            await asyncio.sleep(_WATCH_SECONDS)
            asked = set(self._sockets.values())
            with suppress(StoreError):
                ended = asked - await asyncio.to_thread(
                    self._store.credentials.live_sign_ins, asked
                )
                for visit in [visit for visit, id in self._sockets.items() if id in ended]:
                    del self._sockets[visit]
                    visit.reschedule(0)


def site_of(connection: HTTPConnection) -> Site:
    return connection.app.state.site


def store_of(connection: HTTPConnection) -> Store:
    return connection.app.state.spaces.store


def require_login(request: Request) -> None:
    if not site_of(request).has_login:
        message = "This server has no login. Start it with --host or --public-url to have one."
        raise DeniedError(409, "no-login", message)


async def admit_guest(request: Request, response: Response, name: str) -> User:
    """Makes a guest, and signs this browser in as them. The caller has checked their invitation."""
    require_login(request)
    store = store_of(request)
    guest = await asyncio.to_thread(Roll(store).add_guest, name)
    set_cookie(request, response, await asyncio.to_thread(SignIns(store).begin, guest, None))
    return guest


def set_cookie(request: Request, response: Response, token: str) -> None:
    """An empty token takes the cookie away."""
    site, age = site_of(request), SIGN_IN_SECONDS if token else 0
    response.set_cookie(
        _cookie_name(site), token, age, secure=site.is_secure, httponly=True, samesite="strict"
    )


def _cookie_name(site: Site) -> str:
    # With the prefix, a browser lets no neighbouring domain set it.
    return "__Host-taleloom" if site.is_secure else "taleloom"


def _bounded(receive: Receive) -> Receive:
    received = 0

    async def bounded() -> Message:
        nonlocal received
        message = await receive()
        if (received := received + len(message.get("body", b""))) > _MOST_BYTES:
            raise DeniedError(413, "too-large", "Sign in as a member to send this much.")
        return message

    return bounded


async def _unavailable(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    message, hint = DISCREET_WORDS["store"]
    failure = Failure(code="store", message=message, hint=hint)
    await JSONResponse(failure.model_dump(), 503)(scope, receive, send)
