"""The history of a story's values."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query

from ...runtime.state_view import StateView
from ...runtime.value_history import history
from .open_stories import OpenStories
from .protocol.state import History


def state_routes(stories: OpenStories) -> APIRouter:
    router = APIRouter()

    @router.get("/api/stories/{story_id}/history")
    async def value_history(story_id: str, path: Annotated[list[str], Query()]) -> History:
        async with stories.open(story_id) as story:
            view = StateView(story.world, "player")
            found = await asyncio.to_thread(history, view, story.line, story.state, tuple(path))
        if found is None:
            raise HTTPException(404, "This story has no such value.")
        return found

    return router
