"""Reading a story's journal, and the commands that act on its canon."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter

from ...runtime.canon import corrections
from ...runtime.canon.canon import Canon
from ...runtime.canon.journal import Journal, journal
from ...runtime.shown import Role
from ...runtime.story import Story
from .protocol.journal import AddFact, Describe, JournalChange, Merge, Reword, StrikeEntity
from .seats import Seat, Seated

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
        book = await asyncio.to_thread(journal, canon, story.canon.aids, role)
    # These are the host's words to the narrator, as the author's note is.
    return book if seat.place == "host" else book.model_copy(update={"pins": [], "corrections": []})


async def annotate(seat: Seat, story: Story, change: JournalChange) -> None:
    def make(canon: Canon) -> corrections.Made:
        if not seat.is_creator:
            corrections.require_met(canon, _names_in(change, canon))
        return _MAKERS[change.do](canon, **change.model_dump(exclude={"do"}))

    await story.canon.annotate(make)


def _names_in(change: JournalChange, canon: Canon) -> list[str]:
    match change:
        case Describe():
            return [change.entity, change.name, *change.aliases]
        case Merge():
            return [change.entity, change.into]
        case StrikeEntity():
            return [change.entity]
        case AddFact():
            return [change.subject, change.value if corrections.is_naming(change.relation) else ""]
        case Reword() if corrections.holds_a_name(canon, change.id):
            return [change.text]
        case _:
            return []


async def repair(story: Story, step: str) -> None:
    await story.regenerate(step, corrections.repair_hint(await story.canon.read(), step))
