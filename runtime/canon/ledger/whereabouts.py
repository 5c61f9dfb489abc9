"""Where each person was last seen, and whether they must still be there.

Stories move people without saying so, and companions follow the player unmentioned. So a sighting
binds only while it is fresh, and only someone who was left behind or was away from the player.
"""

from dataclasses import dataclass, field, replace

from .records import Copier, Source

# For how many more passages a sighting binds.
_FRESH = 2


@dataclass(frozen=True, slots=True)
class Sighting:
    place: str
    source: Source
    page: int
    # How often the player had moved by then, and whether they were known to be elsewhere.
    scene: int
    apart: bool
    stays: bool


@dataclass(slots=True)
class Whereabouts:
    _seen: dict[str, Sighting | None] = field(default_factory=dict)
    _page: int = 0
    _scene: int = 0

    def copy(self, copied: Copier = dict.copy) -> "Whereabouts":
        return replace(self, _seen=copied(self._seen))

    def turn_page(self) -> None:
        self._page += 1

    def pass_time(self) -> None:
        self._page += _FRESH + 1

    def see(self, who: str, place: str, source: Source, player: str, manner: str = "is") -> None:
        last, theirs = self._seen.get(who), self._seen.get(player)
        there = bool(last and last.place == place)
        self._scene += who == player and not there
        # Someone who sets off may be back at any moment.
        apart = bool(theirs and theirs.place != place) and manner != "goes"
        stays = manner == "stays" or bool(there and last and last.stays and last.page == self._page)
        self._seen[who] = Sighting(place, source, self._page, self._scene, apart, stays)

    def lose(self, who: str, place: str = "") -> None:
        """They have left this place, or whichever they were in, for somewhere untold."""
        if (last := self._seen.get(who)) and place in ("", last.place):
            self._seen[who] = None

    def bound(self, who: str) -> Sighting | None:
        """Where they must be, unless the story tells of their coming."""
        last = self._seen.get(who)
        if not last or self._page - last.page > _FRESH:
            return None
        return last if last.stays or (last.apart and last.scene == self._scene) else None
