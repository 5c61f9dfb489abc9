"""Those who have a seat at a story, and the characters that they play."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ...spec.keywords import fold
from ...spec.values import whole
from ..asking import refused

Invited = Literal["player", "spectator"]
Place = Literal["host", Invited]

# The host is one of the players.
MOST_SEATS: dict[Invited, int] = {"player": 8, "spectator": 24}
LONGEST_NAME = 40
LONGEST_DESCRIPTION = 1000
_NARRATOR = "narrator"


@dataclass(frozen=True, slots=True)
class Member:
    # The user's.
    id: str
    place: Place
    name: str
    description: str = ""

    @property
    def plays(self) -> bool:
        return self.place != "spectator"


def plain_name(typed: str) -> str:
    """Without what is unseen, or could end a name where it heads a line of the prompt."""
    spaced = " ".join(unicodedata.normalize("NFKC", whole(typed)).split())
    kept = (c for c in spaced if c not in ":<>" and unicodedata.category(c)[0] != "C")
    return " ".join("".join(kept).split())


def checked_name(typed: str, others: Iterable[Member]) -> str:
    name = plain_name(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise refused("The name", f"it needs from 1 to {LONGEST_NAME} characters")
    if fold(name) in (_NARRATOR, *(fold(other.name) for other in others)):
        raise refused("The name", f"{name} is already in this story")
    return name


def require_seat(place: Invited, others: Iterable[Member]) -> None:
    if sum(other.plays == (place == "player") for other in others) >= MOST_SEATS[place]:
        raise refused("Taking a seat", f"a story has room for {MOST_SEATS[place]} {place}s")
