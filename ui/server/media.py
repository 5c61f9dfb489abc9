"""Serving a world's files."""

import mimetypes

from fastapi import HTTPException, Response

# Python knows it only from 3.13 on.
mimetypes.add_type("image/webp", ".webp")


def media_response(name: str, content: bytes | None) -> Response:
    """A stranger's file. The sandbox keeps an SVG that is opened as a page from running."""
    if content is None:
        raise HTTPException(404, "The world has no such file.")
    kind = mimetypes.guess_type(name)[0] or ""
    kind = (
        kind
        if kind.startswith(("image/", "audio/", "video/", "font/"))
        else "application/octet-stream"
    )
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return Response(content, media_type=kind, headers={"content-security-policy": policy})
