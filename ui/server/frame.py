"""The page in which a world's own code runs, and the only files that it can load.

GET /frame/app/{file}                  -> its scripts and fonts
GET /frame/stories/{story}/[?remote=1] -> the page; with `remote`, https media load in it
GET /frame/stories/{story}/{file}      -> one of the world's files, so that relative addresses work
"""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from .guard import FRAME, source
from .media import media_response
from .seats import Seated


def frame_routes(built: Path) -> APIRouter:
    """The app's own files are served with all the others."""
    routes = APIRouter(prefix=f"{FRAME}stories")

    @routes.get("/{story_id}/")
    def page(request: Request, seat: Seated, remote: bool = False) -> Response:
        try:
            html = (built / "frame" / "app" / "index.html").read_bytes()
        except OSError:
            raise HTTPException(404, "There is no such frame.") from None
        return HTMLResponse(html, headers=_confinement(request.headers["host"], seat.story, remote))

    @routes.get("/{story_id}/{name:path}")
    def file(seat: Seated, name: str) -> Response:
        return media_response(name, seat.store.media(seat.story, name))

    return routes


def _confinement(host: str, story: str, remote: bool) -> dict[str, str]:
    app = source(host, f"{FRAME}app/")
    files = f"{source(host, f'{FRAME}stories/{story}/')} data: blob:"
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
