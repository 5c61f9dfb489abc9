"""A user's place at one story: the one gate for its routes, its frame and its socket."""

import asyncio
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends

from ...runtime.errors import NoSuchStoryError
from ...runtime.events import Aside, Snapshot
from ...runtime.rooms.members import Place
from ...runtime.shown import Shown
from ...runtime.store import Store, User
from ...runtime.story import Story
from .access import SignedIn, forbidden
from .shelf import may_read_source, play_only
from .spaces import AllSpaces, Space, Spaces


@dataclass(frozen=True, slots=True)
class Seat:
    user: User
    story: str
    place: Place
    # They may see hidden values, secrets, prompts and the world's source.
    is_creator: bool
    # The host's. The story is played with its store, shelf and models.
    space: Space

    @property
    def store(self) -> Store:
        return self.space.store

    def open(self) -> AbstractAsyncContextManager[Story]:
        return self.space.open(self.story)

    def heard(self, event: Shown) -> Shown:
        """Remarks on a call name its server. They go empty, as a tab would miss their numbers."""
        if isinstance(event, Snapshot) and not self.is_creator:
            world = event.world.model_copy(update={"play_only": True})
            return event.model_copy(update={"world": world})
        if not isinstance(event, Aside):
            return event
        if self.is_creator and (event.type == "thinking" or self.user.role == "owner"):
            return event
        return event.model_copy(update={"text": ""})

    def require_creator(self) -> None:
        if not self.is_creator:
            raise play_only()


async def find_seat(story_id: str, user: SignedIn, spaces: AllSpaces) -> Seat:
    """For someone with no seat at it, a story is missing."""
    return await asyncio.to_thread(_seat, spaces, user, story_id)


def _seat(spaces: Spaces, user: User, story: str) -> Seat:
    host, world = spaces.store.users.host_of(story)
    if host.id == user.id:
        return Seat(user, story, "host", may_read_source(world), spaces.of(host))
    if (place := spaces.store.rooms.place_of(story, user.id)) is None:
        raise NoSuchStoryError
    return Seat(user, story, place, False, spaces.of(host))


# Arguments for a route with `{story_id}` in its path. This one takes any seat.
Seated = Annotated[Seat, Depends(find_seat)]


async def _hosting(seat: Seated) -> Seat:
    if seat.place != "host":
        raise forbidden("Only the story's host can do that.")
    return seat


async def _creating(seat: Seated) -> Seat:
    seat.require_creator()
    return seat


Hosting = Annotated[Seat, Depends(_hosting)]
Creating = Annotated[Seat, Depends(_creating)]
