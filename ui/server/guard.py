"""Keeping other web sites away from the server, and scripts out of its pages."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# All that a world's sandboxed frame loads is under this path, and can only be read.
FRAME = "/frame/"

# The page itself holds back https media until the player agrees.
_PAGE_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: https:; "
    "media-src 'self' https:; font-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "frame-ancestors 'none'; form-action 'self'"
)
_HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
# A sandboxed frame has no origin of its own, so to a browser it is another site.
_FRAME_HEADERS = {
    "cross-origin-resource-policy": "cross-origin",
    "access-control-allow-origin": "null",
}


def source(host: str, path: str) -> str:
    """One of our paths, in a content security policy. Those cannot spell an IPv6 address."""
    return f"{host}{path}" if re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", host) else "'self'"


class Guard:
    """Refuses a foreign `Host` (DNS rebinding) or `Origin` (a page on another site)."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        machine = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif self._allows(scope):
            await self._app(scope, receive, lambda message: send(_with_headers(message, scope)))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = "Taleloom only answers its own pages, at the address that it printed."
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _allows(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self._names:
                # Rebinding needs a name, so a bare address is always safe.
                ipaddress.ip_address(name)
            if origin == "null":
                return _for_frame(scope)
            return origin is None or urlsplit(origin).netloc.lower() == host
        except ValueError:
            return False


def _for_frame(scope: Scope) -> bool:
    path = scope["path"]
    return scope.get("method") == "GET" and path.startswith(FRAME) and ".." not in path.split("/")


def _with_headers(message: Message, scope: Scope) -> Message:
    if message["type"] == "http.response.start":
        headers = MutableHeaders(scope=message)
        # Without `frame-src`, a frame could leave its own policy behind by going to another page.
        frames = source(Headers(scope=scope)["host"], f"{FRAME}stories/")
        headers.setdefault("content-security-policy", f"{_PAGE_POLICY}; frame-src {frames}")
        for name, value in (_HEADERS | _FRAME_HEADERS if _for_frame(scope) else _HEADERS).items():
            headers.setdefault(name, value)
    return message
