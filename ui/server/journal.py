"""Reading a story's journal, and the commands that act on its canon."""

import asyncio
from collections.abc import Callable
from functools import partial

from fastapi import APIRouter

from ...runtime.canon import corrections
from ...runtime.canon.journal import Journal, journal
from ...runtime.shown import Role
from ...runtime.story import Story
from .protocol.journal import JournalChange
from .seats import Seat, Seated

# The fields that name an entity.
_NAMING = {"entity", "into"}
# Each takes the fields of its change.
_MAKERS: dict[str, Callable[..., corrections.Made]] = {
    "reword": corrections.reword,
    "strike": corrections.strike,
    "describe": corrections.describe,
    "merge": corrections.merge,
    "strike_entity": corrections.strike_entity,
    "add_fact": corrections.add_fact,
    "move_thread": corrections.move_thread,
    "pin": corrections.pin,
    "rewrite": corrections.rewrite,
    "withdraw": corrections.withdraw,
}


router = APIRouter()


@router.get("/api/stories/{story_id}/journal")
async def read(seat: Seated, role: Role = "player") -> Journal:
    if role == "creator":
        seat.require_creator()
    async with seat.open() as story:
        canon = await story.canon.read()
        return await asyncio.to_thread(journal, canon, story.canon.aids, role)


async def annotate(seat: Seat, story: Story, change: JournalChange) -> None:
    if not seat.is_creator:
        corrections.require_met(
            await story.canon.read(), change.model_dump(include=_NAMING).values()
        )
    await story.canon.annotate(partial(_MAKERS[change.do], **change.model_dump(exclude={"do"})))


async def repair(story: Story, step: str) -> None:
    await story.regenerate(step, corrections.repair_hint(await story.canon.read(), step))
