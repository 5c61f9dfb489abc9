"""The page in which a world's own code runs, and the only files that it can load.

GET /frame/app/{file}                  -> its scripts and fonts
GET /frame/stories/{story}/[?remote=1] -> the page; with `remote`, https media load in it
GET /frame/stories/{story}/{file}      -> one of the world's files, so that relative addresses work
"""

from collections.abc import Callable
from pathlib import Path
from uuid import UUID

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from .guard import FRAME, source


def frame_routes(built: Path, media: Callable[[str, str], Response]) -> APIRouter:
    """`media` answers with a story's file. The app's own files are served with all the others."""
    routes = APIRouter(prefix=f"{FRAME}stories")

    @routes.get("/{story}/")
    def page(request: Request, story: str, remote: bool = False) -> Response:
        try:
            UUID(story)
            html = (built / "frame" / "app" / "index.html").read_bytes()
        except (ValueError, OSError):
            raise HTTPException(404, "There is no such frame.") from None
        return HTMLResponse(html, headers=_confinement(request.headers["host"], story, remote))

    @routes.get("/{story}/{name:path}")
    def file(story: str, name: str) -> Response:
        return media(story, name)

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
