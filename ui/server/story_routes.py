"""One story: its websocket, its files, and looking through it."""

import asyncio
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Response, WebSocket

from ...audio import builtin_sound
from ...runtime.audience import RECENT
from ...runtime.branches import nodes
from ...runtime.events import Found, Node, StepView, Total
from ...runtime.exports import Format, export
from ...runtime.preview import Preview, preview
from ...runtime.search import search
from ...runtime.trace import Trace, trace
from ...spec.sound import BUILTIN, BUILTIN_SOUNDS
from .access import SignedIn
from .media import media_response
from .seats import Creating, Hosting, Seated
from .spaces import AllSpaces
from .websocket import attend

router = APIRouter()


@router.get("/api/stories/{story_id}/steps")
async def steps(
    seat: Seated, before: str, count: Annotated[int, Query(ge=1, le=10_000)] = RECENT
) -> list[StepView]:
    async with seat.open() as story:
        return await asyncio.to_thread(
            story.view(hosting=seat.place == "host").steps_before, story.line, before, count
        )


@router.get("/api/stories/{story_id}/search")
async def find(seat: Seated, q: Annotated[str, Query(max_length=500)]) -> Found:
    async with seat.open() as story:
        return await asyncio.to_thread(search, story.world, story.line, q)


@router.get("/api/stories/{story_id}/tree")
async def tree(seat: Hosting) -> list[Node]:
    async with seat.open() as story:
        # These come first: the tree only grows, so one read after them holds their steps.
        line, checkpoints = story.line, story.checkpoints
        return await asyncio.to_thread(
            lambda: nodes(story.world, seat.store.tree(seat.story), line, checkpoints)
        )


@router.get("/api/stories/{story_id}/preview")
async def look(seat: Hosting, step: str) -> Preview:
    async with seat.open() as story:
        return await asyncio.to_thread(
            preview, seat.store, seat.story, story.world, story.line, step
        )


@router.get("/api/stories/{story_id}/trace")
async def inspect(
    seat: Creating, step: str, find: Annotated[str, Query(max_length=500)] = ""
) -> Trace:
    async with seat.open():
        return await asyncio.to_thread(trace, seat.store, seat.story, step, find)


@router.get("/api/stories/{story_id}/usage")
async def usage(seat: Hosting) -> list[Total]:
    async with seat.open():
        return await asyncio.to_thread(seat.store.totals, seat.story)


@router.get("/api/stories/{story_id}/export")
def download(seat: Seated, format: Format) -> Response:
    # The others hold the world, or what its macros have stored.
    if format != "markdown":
        seat.require_creator()
    file = export(seat.store.whole(seat.story), format)
    disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
    return Response(file.content, 200, {"content-disposition": disposition}, file.media_type)


@router.get("/api/stories/{story_id}/tracks")
def track(seat: Seated, id: str) -> Response:
    """From the store, so that no sound has to pass between processes."""
    found = seat.store.world_of(seat.story).audio.tracks.get(id)
    sound = found.sound if found else ""
    if sound.startswith(BUILTIN) and (name := sound.removeprefix(BUILTIN)) in BUILTIN_SOUNDS:
        return media_response("builtin.wav", builtin_sound(name))
    return media_response(sound, seat.store.media(seat.story, sound))


@router.get("/api/stories/{story_id}/media")
def media(seat: Seated, name: str) -> Response:
    return media_response(name, seat.store.media(seat.story, name))


@router.get("/api/stories/{story_id}/pictures")
def picture(seat: Seated, id: str) -> Response:
    if (content := seat.store.pictures(seat.story).get(id)) is None:
        raise HTTPException(404, "The story has no such picture.")
    return media_response("picture.webp", content)


@router.websocket("/api/stories/{story_id}/socket")
async def socket(websocket: WebSocket, story_id: str, user: SignedIn, spaces: AllSpaces) -> None:
    await attend(websocket, spaces, user, story_id)
