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
from ...runtime.store import Store
from ...runtime.trace import Trace, trace
from ...spec.sound import BUILTIN, BUILTIN_SOUNDS
from .media import media_response
from .open_stories import OpenStories
from .websocket import attend


def story_routes(stories: OpenStories, store: Store) -> APIRouter:
    router = APIRouter()

    @router.get("/api/stories/{story_id}/steps")
    async def steps(
        story_id: str, before: str, count: Annotated[int, Query(ge=1, le=10_000)] = RECENT
    ) -> list[StepView]:
        async with stories.open(story_id) as story:
            return await asyncio.to_thread(story.view().steps_before, story.line, before, count)

    @router.get("/api/stories/{story_id}/search")
    async def find(story_id: str, q: Annotated[str, Query(max_length=500)]) -> Found:
        async with stories.open(story_id) as story:
            return await asyncio.to_thread(search, story.world, story.line, q)

    @router.get("/api/stories/{story_id}/tree")
    async def tree(story_id: str) -> list[Node]:
        async with stories.open(story_id) as story:
            # These come first: the tree only grows, so one read after them holds their steps.
            line, checkpoints = story.line, story.checkpoints
            return await asyncio.to_thread(
                lambda: nodes(story.world, store.tree(story_id), line, checkpoints)
            )

    @router.get("/api/stories/{story_id}/preview")
    async def look(story_id: str, step: str) -> Preview:
        async with stories.open(story_id) as story:
            return await asyncio.to_thread(preview, store, story_id, story.world, story.line, step)

    @router.get("/api/stories/{story_id}/trace")
    async def inspect(
        story_id: str, step: str, find: Annotated[str, Query(max_length=500)] = ""
    ) -> Trace:
        async with stories.open(story_id):
            return await asyncio.to_thread(trace, store, story_id, step, find)

    @router.get("/api/stories/{story_id}/usage")
    async def usage(story_id: str) -> list[Total]:
        async with stories.open(story_id):
            return await asyncio.to_thread(store.totals, story_id)

    @router.get("/api/stories/{story_id}/export")
    def download(story_id: str, format: Format) -> Response:
        file = export(store.whole(story_id), format)
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return Response(file.content, 200, {"content-disposition": disposition}, file.media_type)

    @router.get("/api/stories/{story_id}/tracks")
    async def track(story_id: str, id: str) -> Response:
        async with stories.open(story_id) as story:
            found = story.world.audio.tracks.get(id)
        sound = found.sound if found else ""
        if sound.startswith(BUILTIN) and (name := sound.removeprefix(BUILTIN)) in BUILTIN_SOUNDS:
            return media_response("builtin.wav", await asyncio.to_thread(builtin_sound, name))
        return media_response(sound, await asyncio.to_thread(store.media, story_id, sound))

    @router.get("/api/stories/{story_id}/media")
    def media(story_id: str, name: str) -> Response:
        return media_response(name, store.media(story_id, name))

    @router.get("/api/stories/{story_id}/pictures")
    def picture(story_id: str, id: str) -> Response:
        if (content := store.pictures(story_id).get(id)) is None:
            raise HTTPException(404, "The story has no such picture.")
        return media_response("picture.webp", content)

    @router.websocket("/api/stories/{id}/socket")
    async def socket(websocket: WebSocket, id: str) -> None:
        await attend(websocket, stories, id)

    return router
