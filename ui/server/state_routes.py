"""The history of a story's values."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query

from ...runtime.state_view import StateView
from ...runtime.value_history import history
from .protocol.state import History
from .seats import Seated

router = APIRouter()


@router.get("/api/stories/{story_id}/history")
async def value_history(seat: Seated, path: Annotated[list[str], Query()]) -> History:
    async with seat.open() as story:
        view = StateView(story.world, "player")
        found = await asyncio.to_thread(history, view, story.line, story.state, tuple(path))
    if found is None:
        raise HTTPException(404, "This story has no such value.")
    return found
