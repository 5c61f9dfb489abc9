"""Finding out who asks, and ending the sockets of those who are no longer signed in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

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
from .relay import RELAYED
from .site import Site

# How soon a socket ends, whichever process or command ended its sign-in.
_WATCH_SECONDS = 1
# A body is read into memory before a route can refuse it. Uploads have limits of their own.
_MOST_BYTES, _MOST_OF_A_MEMBER = 1 << 16, 1 << 26
_COOKIE, _MARK = "taleloom", "taleloom-known"
# With it, a browser lets no neighbouring domain set a cookie.
_SECURE = "__Host-"
_MARK_SECONDS = 365 * 24 * 60 * 60


class SigningIn:
    """Puts a `User` in `scope["user"]`, or None for a stranger, and their `SignIn` beside it."""

    def __init__(self, app: ASGIApp, store: Store, site: Site) -> None:
        self._app, self._store, self._site = app, store, site
        self._owner = store.users.owner()
        # A deadline that is brought forward is what ends a socket.
        self._sockets: dict[asyncio.Timeout, str] = {}
        self._watching: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = None if scope["type"] == "lifespan" else self._token(scope)
        scope["user"], scope["sign_in"] = self._owner if token is None else None, None
        if token is None:
            await self._app(scope, receive, send)
            return
        try:
            sign_in = await self._find(scope, token)
        except StoreError:
            await _unavailable(scope, receive, send)
            return
        if sign_in:
            scope["user"], scope["sign_in"] = sign_in.user, sign_in
        if scope["type"] == "http":
            await self._app(scope, _bounded(scope, receive), send)
        elif sign_in:
            await self._attend(sign_in, scope, receive, send)
        else:
            # A page can read a close code, and not the status of a refused handshake.
            with suppress(WebSocketDisconnect):
                await (socket := WebSocket(scope, receive, send)).accept()
                await socket.close(SIGNED_OUT)

    def _token(self, scope: Scope) -> str | None:
        """None if the asker is the owner without one."""
        cookies = HTTPConnection(scope).cookies
        if self._site.has_login:
            return cookies.get(_named(self._site, _COOKIE), "")
        # The process that passed it on may have a login, and its guests are no owners here.
        token = cookies.get(_SECURE + _COOKIE, cookies.get(_COOKIE, ""))
        return token if scope.get(RELAYED) else None

    async def _find(self, scope: Scope, token: str) -> SignIn | None:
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


@asynccontextmanager
async def admitting_guest(request: Request, response: Response, name: str) -> AsyncIterator[User]:
    """Makes a guest for the block to seat, and then signs this browser in as them."""
    require_login(request)
    store = store_of(request)
    guest = await asyncio.to_thread(Roll(store).add_guest, name)
    try:
        token = await asyncio.to_thread(SignIns(store).begin, guest, None)
        yield guest
    except BaseException:
        await asyncio.to_thread(store.users.erase, guest.id)
        raise
    set_cookie(request, response, token)


def set_cookie(request: Request, response: Response, token: str) -> None:
    """An empty token takes the cookie away."""
    _set(request, response, _COOKIE, token, SIGN_IN_SECONDS if token else 0)


async def mark_browser(request: Request, response: Response, user: User) -> None:
    mark = await asyncio.to_thread(SignIns(store_of(request)).mark, user)
    _set(request, response, _MARK, mark, _MARK_SECONDS)


def mark_of(request: Request) -> str:
    return request.cookies.get(_named(site_of(request), _MARK), "")


def _set(request: Request, response: Response, name: str, value: str, seconds: int) -> None:
    site = site_of(request)
    response.set_cookie(
        _named(site, name), value, seconds, secure=site.is_secure, httponly=True, samesite="strict"
    )


def _named(site: Site, cookie: str) -> str:
    return _SECURE + cookie if site.is_secure else cookie


def _bounded(scope: Scope, receive: Receive) -> Receive:
    received, is_member = 0, scope["user"] and scope["user"].role != "guest"

    async def bounded() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > _MOST_BYTES and not is_member:
            raise DeniedError(413, "too-large", "Sign in as a member to send this much.")
        if received > _MOST_OF_A_MEMBER and scope["route"].body_field:
            raise DeniedError(413, "too-large", "The request passes the limit of 64 MB.")
        return message

    return bounded


async def _unavailable(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    message, hint = DISCREET_WORDS["store"]
    failure = Failure(code="store", message=message, hint=hint)
    await JSONResponse(failure.model_dump(), 503)(scope, receive, send)
