"""Taking a request's body to disk as it arrives."""

import asyncio
from pathlib import Path

from fastapi import Request

from ...spec.loading.limits import refusal


async def receive(request: Request, file: Path, limit: int, in_words: str) -> None:
    too_large = refusal(
        "too-large", f"The file passes the limit of {in_words}.", "Compress it.", ""
    )
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and float(stated) > limit:
        raise too_large
    with file.open("wb") as written:
        async for chunk in request.stream():
            if written.tell() + len(chunk) > limit:
                raise too_large
            await asyncio.to_thread(written.write, chunk)
