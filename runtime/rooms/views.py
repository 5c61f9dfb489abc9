"""What those in a room are told about it."""

from typing import Literal

from ..shown import Shown
from .floor import RoomSettings
from .members import Place


class MemberView(Shown):
    id: str
    place: Place
    name: str
    description: str
    connected: bool
    typing: bool


class RoomView(Shown):
    """It comes before the snapshot of a story that has a room, and again with each change."""

    type: Literal["room"] = "room"
    # The id of the member who is told.
    you: str
    settings: RoomSettings
    members: list[MemberView]
    turn: str | None
    # The players whom the narrator is waiting for.
    awaited: list[str]
    # Until the narrator answers. Clocks differ, so it is no time of day.
    seconds_left: float | None


class Unseated(Shown):
    """The last that someone hears, once they have left or been removed."""

    type: Literal["unseated"] = "unseated"
