"""One story: its websocket, its files, and looking through it."""

import asyncio

from fastapi import APIRouter, Response, WebSocket

from ...audio import builtin_sound
from ...runtime.store import Store
from ...spec.sound import BUILTIN, BUILTIN_SOUNDS
from .media import media_response
from .open_stories import OpenStories
from .websocket import attend


def story_routes(stories: OpenStories, store: Store) -> APIRouter:
    router = APIRouter()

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

    @router.websocket("/api/stories/{id}/socket")
    async def socket(websocket: WebSocket, id: str) -> None:
        await attend(websocket, stories, id)

    return router
