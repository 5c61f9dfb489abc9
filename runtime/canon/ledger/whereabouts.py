"""Where each person was last seen, and whether they must still be there.

Stories move people without saying so, and companions follow the player unmentioned. So a sighting
binds only while it is fresh and, unless they were left there, only until the player moves.
"""

from dataclasses import dataclass, field, replace

from .layer import Copier
from .records import Source

# For how many more passages a sighting binds someone who is not with the player.
_FRESH = 2


@dataclass(frozen=True, slots=True)
class Sighting:
    place: str
    source: Source
    # The last passage that it binds, and how often the player had moved by then.
    until: int
    scene: int
    stays: bool


@dataclass(slots=True)
class Whereabouts:
    _seen: dict[str, Sighting | None] = field(default_factory=dict)
    _page: int = 0
    _scene: int = 0

    def copy(self, copied: Copier) -> "Whereabouts":
        return replace(self, _seen=copied(self._seen))

    def turn_page(self) -> None:
        self._page += 1

    def pass_time(self) -> None:
        self._page += _FRESH + 1

    def _place_of(self, who: str) -> str:
        return last.place if (last := self._seen.get(who)) else ""

    def see(self, who: str, place: str, source: Source, player: str, manner: str = "is") -> None:
        if not (who and place):
            return
        last, theirs, until = self._seen.get(who), self._place_of(player), self._page + _FRESH
        self._scene += who == player and place != theirs
        if last and last.stays and (last.place, last.until) == (place, until):
            return
        if manner == "goes":
            # Someone on the move may be back at any moment.
            until = -1
        elif manner != "stays" and theirs in ("", place):
            until = self._page if theirs else -1
        self._seen[who] = Sighting(place, source, until, self._scene, manner == "stays")

    def lose(self, who: str, place: str = "") -> None:
        """They have left this place, or whichever they were in, for somewhere untold."""
        if (last := self._seen.get(who)) and place in ("", last.place):
            self._seen[who] = None

    def bound(self, who: str) -> Sighting | None:
        """Where they must be, unless the story tells of their coming."""
        last = self._seen.get(who)
        binds = last and self._page <= last.until and (last.stays or last.scene == self._scene)
        return last if binds else None
