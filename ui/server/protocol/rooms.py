"""Inviting others into a story. What they do there goes over the story's websocket.

GET    /api/stories/{story}/links          -> RoomLinks
PUT    /api/stories/{story}/links/{place}  -> RoomLinks, with a new one for "player" or "spectator"
DELETE /api/stories/{story}/links/{place}  -> RoomLinks
DELETE /api/stories/{story}/seat           leaves another's story
POST   /api/rooms/door     Knock           -> Door
POST   /api/rooms/seats    NewSeat         -> Door; someone who is not signed in becomes a guest
GET    /api/rooms                          -> list[SharedStory]
"""

from pydantic import Field

from ....runtime.rooms.members import LONGEST_DESCRIPTION, Invited
from ....runtime.shown import Shown
from .base import Asked


class RoomLinks(Shown):
    """A token makes the link `BASE/#/join=TOKEN`. A fragment reaches no proxy's log."""

    # Where others reach the server. None if it has no login, and so nobody else can.
    base: str | None
    player: str | None = None
    spectator: str | None = None


class Knock(Asked):
    token: str = Field(max_length=64, pattern=r"^[\w-]*$")


class NewSeat(Asked):
    token: str = Field(max_length=64, pattern=r"^[\w-]*$")
    name: str = Field(max_length=200)
    description: str = Field(default="", max_length=LONGEST_DESCRIPTION)


class Door(Shown):
    """What a link leads to."""

    title: str
    host: str
    place: Invited
    # The name of whoever asks, if they are signed in.
    you: str | None
    # The story's id, once they have a seat.
    story: str | None


class SharedStory(Shown):
    id: str
    title: str
    host: str
    place: Invited
    excerpt: str
    played_at: float
