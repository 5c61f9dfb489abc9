"""Taking a request's body to disk as it arrives."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import Request
from starlette.requests import ClientDisconnect

from .access import DeniedError


@asynccontextmanager
async def uploaded(
    request: Request, limit: int, in_words: str, name: str = "upload"
) -> AsyncIterator[Path]:
    """The file is removed afterwards."""
    too_large = DeniedError(
        413, "too-large", f"The file passes the limit of {in_words}. Compress it."
    )
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and float(stated) > limit:
        raise too_large
    with tempfile.TemporaryDirectory(prefix="taleloom-") as folder:
        with (file := Path(folder, name)).open("wb") as written:
            try:
                async for chunk in request.stream():
                    if written.tell() + len(chunk) > limit:
                        raise too_large
                    await asyncio.to_thread(written.write, chunk)
            except ClientDisconnect:
                raise DeniedError(400, "unreadable", "The upload was cut off.") from None
        yield file
