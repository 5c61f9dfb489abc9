"""Who may speak in a room, and when the narrator answers. All of it is pure."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Speech = Literal["free", "turns"]
Answering = Literal["at_once", "all_spoken", "timer", "host"]


@dataclass(frozen=True, slots=True)
class RoomSettings:
    speech: Speech = "free"
    answering: Answering = "all_spoken"
    # For "timer": how long after the first waiting words.
    seconds: float = 60


class Circle(NamedTuple):
    """What the floor goes by."""

    # Their ids, in the order in which they joined.
    players: Sequence[str]
    present: Collection[str]
    # The author of each input whose words have no reply, by its id.
    pending: Mapping[str, str]
    now: float


@dataclass(frozen=True, slots=True)
class Floor:
    """A round lasts from one call of the narrator to the next."""

    settings: RoomSettings = RoomSettings()
    turn: str | None = None
    # Those who have nothing to say in this round.
    passed: tuple[str, ...] = ()
    # In seconds since 1970, so that it holds in another process.
    deadline: float | None = None
    # Words from earlier rounds. If their reply fails, they do not call the narrator again.
    called: tuple[str, ...] = ()

    def allows(self, player: str) -> bool:
        return self.turn in (None, player)

    def waiting(self, circle: Circle) -> list[str]:
        """The authors of this round's words."""
        return [author for id, author in circle.pending.items() if id not in self.called]

    def awaited(self, circle: Circle) -> list[str]:
        done = {*self.waiting(circle), *self.passed}
        return [id for id in circle.players if id in circle.present and id not in done]

    def after(self, player: str, circle: Circle) -> "Floor":
        """They have spoken, passed or gone. If nobody else is here, the turn stays."""
        if self.turn != player or player not in circle.players:
            return self
        at = circle.players.index(player) + 1
        order = *circle.players[at:], *circle.players[:at]
        return replace(self, turn=next((id for id in order if id in circle.present), player))

    def passed_by(self, player: str, circle: Circle) -> "Floor":
        passed = tuple(dict.fromkeys((*self.passed, player)))
        return replace(self.after(player, circle), passed=passed)

    def settled(self, circle: Circle) -> "Floor":
        """As it must be for these people and words."""
        floor, waiting, settings = self, self.waiting(circle), self.settings
        if settings.speech == "free":
            floor = replace(floor, turn=None)
        else:
            turn = self.turn if self.turn and self.turn in circle.players else circle.players[0]
            floor = replace(floor, turn=turn)
            floor = floor if turn in circle.present else floor.after(turn, circle)
        if settings.answering != "all_spoken" or not (waiting or self.awaited(circle)):
            floor = replace(floor, passed=())
        if not (waiting and settings.answering == "timer"):
            return replace(floor, deadline=None)
        return replace(floor, deadline=self.deadline or circle.now + settings.seconds)

    def is_due(self, circle: Circle) -> bool:
        """Whether the round is over. Words that are answered at once are in no round."""
        if self.settings.answering == "all_spoken":
            return bool(circle.present and self.waiting(circle) and not self.awaited(circle))
        return self.deadline is not None and circle.now >= self.deadline

    def next_round(self, circle: Circle) -> "Floor":
        return replace(self, passed=(), deadline=None, called=tuple(circle.pending))
