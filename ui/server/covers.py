"""Covers at the size of a shelf. A character card's picture is often several megabytes."""

import io

from fastapi import Response

from .media import media_response

_SHORT_SIDE = 640
_MOST_PIXELS = 40_000_000
_SMALL_BYTES = 100_000


def cover_response(name: str, content: bytes | None) -> Response:
    if content and len(content) > _SMALL_BYTES and (smaller := _thumbnail(content)):
        return media_response("cover.jpg" if smaller[1] == "JPEG" else "cover.png", smaller[0])
    return media_response(name, content)


def _thumbnail(content: bytes) -> tuple[bytes, str] | None:
    """With its format. None for what is better left to the browser: drawings, films, damage."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP")) as opened:
            if getattr(opened, "is_animated", False) or opened.width * opened.height > _MOST_PIXELS:
                return None
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
        scale = min(_SHORT_SIDE / min(picture.size), 1)
        picture.thumbnail((picture.width * scale, picture.height * scale))
        kind = "JPEG" if picture.getchannel("A").getextrema()[0] == 255 else "PNG"
        written = io.BytesIO()
        (picture.convert("RGB") if kind == "JPEG" else picture).save(written, kind, quality=85)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    return written.getvalue(), kind
