"""Keeping other web sites away from the server, and scripts out of its pages."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .site import Site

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
    "cache-control": "private, no-cache",
}
# A sandboxed frame has no origin of its own, so to a browser it is another site.
_FRAME_HEADERS = {
    "cross-origin-resource-policy": "cross-origin",
    "access-control-allow-origin": "null",
}
_FORWARDING = (
    "forwarded",
    "via",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
)
_FOREIGN = "Taleloom only answers its own pages, at the address that it printed."
_PROXIED = (
    "This request came through a proxy, and Taleloom has no login here, so anyone could use it. "
    "Start it with --public-url and the address that people type."
)


def source(scope: Scope, path: str) -> str:
    """One of our paths, in a content security policy. Those cannot spell an IPv6 address."""
    # A proxy may have put its own `Host` in place of the browser's.
    hosts = dict.fromkeys([Headers(scope=scope)["host"], scope["app"].state.site.public_host])
    return " ".join(
        f"{host}{path}" if re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", host) else "'self'"
        for host in filter(None, hosts)
    )


class Guard:
    """Refuses a foreign `Host` (DNS rebinding) or `Origin` (a page on another site)."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        machine = socket.gethostname().lower()
        self._names = {"localhost", site.host.lower(), machine, f"{machine}.local"}
        self._public_name = urlsplit(site.public_url).hostname

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif not (refusal := self._refusal(scope)):
            await self._app(scope, receive, lambda message: send(_with_headers(message, scope)))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        if not self._site.has_login and any(name in headers for name in _FORWARDING):
            return _PROXIED
        is_read = scope.get("method") in ("GET", "HEAD")
        # Another port of this host is the same site, and gets our cookie sent.
        if not is_read and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return _FOREIGN
        return None if self._allows(scope, headers) else _FOREIGN

    def _allows(self, scope: Scope, headers: Headers) -> bool:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self._names and name != self._public_name:
                # Rebinding needs a name, so a bare address is always safe.
                ipaddress.ip_address(name)
            if origin == "null":
                return _for_frame(scope)
            if origin is None or origin.lower() == (self._site.public_url or None):
                return True
            # The public name over plain http, where it is offered over https, is another site.
            is_downgraded = self._site.is_secure and name == self._public_name
            return urlsplit(origin).netloc.lower() == host and not is_downgraded
        except ValueError:
            return False


def _for_frame(scope: Scope) -> bool:
    path = scope["path"]
    return scope.get("method") == "GET" and path.startswith(FRAME) and ".." not in path.split("/")


def _with_headers(message: Message, scope: Scope) -> Message:
    if message["type"] == "http.response.start":
        headers = MutableHeaders(scope=message)
        # Without `frame-src`, a frame could leave its own policy behind by going to another page.
        frames = source(scope, f"{FRAME}stories/")
        headers.setdefault("content-security-policy", f"{_PAGE_POLICY}; frame-src {frames}")
        for name, value in (_HEADERS | _FRAME_HEADERS if _for_frame(scope) else _HEADERS).items():
            headers.setdefault(name, value)
    return message
