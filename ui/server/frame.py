"""The page in which a world's own code runs, and the only files that it can load.

GET /api/stories/{story}/frame       -> the address of the page, /frame/stories/{key}/
GET /frame/app/{file}                -> its scripts and fonts
GET /frame/stories/{key}/[?remote=1] -> the page; with `remote`, https media load in it
GET /frame/stories/{key}/{file}      -> one of the world's files, so that relative addresses work

A browser sends a sandboxed frame's requests without cookies. So with a login, the key is the
story's id and a ticket, which opens these files alone. With none, it is the id.
"""

import asyncio
import re
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from ...runtime.accounts import SignIns
from ...runtime.errors import NoSuchStoryError
from .access import gate
from .guard import FRAME, source
from .media import media_response
from .seats import Seat, Seated, find_seat
from .spaces import AllSpaces


@gate
async def _keyed_seat(request: Request, key: str, spaces: AllSpaces) -> Seat:
    # The key goes into a header.
    if not re.fullmatch(r"[0-9a-f.-]+", key):
        raise NoSuchStoryError
    story, _, ticket = key.partition(".")
    if user := request.scope["user"]:
        return await find_seat(story, user, spaces)
    if sign_in := await asyncio.to_thread(SignIns(spaces.store).by_ticket, ticket, story):
        return await find_seat(story, sign_in.user, spaces)
    raise NoSuchStoryError


_Framed = Annotated[Seat, Depends(_keyed_seat)]


def frame_routes(built: Path) -> APIRouter:
    """The app's own files are served with all the others."""
    routes = APIRouter()

    @routes.get("/api/stories/{story_id}/frame")
    async def address(request: Request, seat: Seated) -> str:
        sign_in = request.scope["sign_in"]
        ticket = f".{SignIns.ticket(sign_in, seat.story)}" if sign_in else ""
        return f"{FRAME}stories/{seat.story}{ticket}/"

    @routes.get(FRAME + "stories/{key}/")
    def page(request: Request, _seat: _Framed, key: str, remote: bool = False) -> Response:
        try:
            html = (built / "frame" / "app" / "index.html").read_bytes()
        except OSError:
            raise HTTPException(404, "There is no such frame.") from None
        return HTMLResponse(html, headers=_confinement(request, key, remote))

    @routes.get(FRAME + "stories/{key}/{name:path}")
    def file(seat: _Framed, name: str) -> Response:
        return media_response(name, seat.store.media(seat.story, name))

    return routes


def _confinement(request: Request, key: str, remote: bool) -> dict[str, str]:
    app = source(request.scope, f"{FRAME}app/")
    files = f"{source(request.scope, f'{FRAME}stories/{key}/')} data: blob:"
    media = f"{files} https:" if remote else files
    reachable = 'response-origin "https://*:*"' if remote else "response-origin"
    policy = (
        f"sandbox allow-scripts; default-src 'none'; "
        f"script-src {app} 'unsafe-inline' 'unsafe-eval'; style-src {app} 'unsafe-inline'; "
        f"font-src {app} {files}; img-src {media}; media-src {media}; worker-src 'none'; "
        f"form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
    )
    return {
        "content-security-policy": policy,
        # WebRTC and connection hints pass any content security policy. Newer browsers obey these.
        "connection-allowlist": f"({reachable})",
        "x-dns-prefetch-control": "off",
        "referrer-policy": "no-referrer",
    }
