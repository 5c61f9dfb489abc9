"""The plays worth going on from: for each thing seen, the shortest and the fullest."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from random import Random

from ...spec.paths import Path
from ...spec.values import Value, is_number
from .levers import Levers
from .moves import Play

# A variable that holds whatever is said must not fill the archive.
_MOST_SIGHTS_OF_A_VARIABLE = 48
_MOST_FAR = 200


@dataclass(slots=True)
class _Sight:
    shortest: Play
    # The one in which the most rules have fired.
    fullest: Play
    visits: int = 0


class Archive:
    def __init__(self, levers: Levers, first: Play) -> None:
        self._marks = {
            id: sorted({0, *filter(is_number, constants)})
            for id, constants in levers.constants.items()
        }
        self._sights = [_Sight(first, first)]
        self._known: dict[Hashable, _Sight] = {}
        self._counts = Counter[str]()
        self.fullest = first
        self._far: list[Play] = []

    def note(self, play: Play) -> bool:
        """Whether it shows something new."""
        if play.state.ending is not None:
            return False
        new, done, length = False, play.done.bit_count(), play.length
        if (done, -length) > (self.fullest.done.bit_count(), -self.fullest.length):
            self.fullest = play
        for variable, seen in self._seen_in(play):
            if sight := self._known.get(seen):
                if length < sight.shortest.length:
                    sight.shortest = play
                if (done, -length) > (sight.fullest.done.bit_count(), -sight.fullest.length):
                    sight.fullest = play
            elif not variable or self._counts[variable] < _MOST_SIGHTS_OF_A_VARIABLE:
                self._counts[variable] += 1
                self._known[seen] = sight = _Sight(play, play)
                self._sights.append(sight)
                new = True
        return new

    def pick(self, random: Random) -> Play:
        """What has been gone on from least is the likeliest."""
        sight = min(random.choices(self._sights, k=4), key=lambda sight: sight.visits)
        sight.visits += 1
        return sight.shortest if random.random() < 0.5 else sight.fullest

    def note_far(self, play: Play, random: Random) -> None:
        """Where a walk or a plan stopped. It may have used something up."""
        if play.state.ending is None:
            self._far.append(play)
        if len(self._far) > _MOST_FAR:
            del self._far[random.randrange(_MOST_FAR)]

    def plays(self) -> list[Play]:
        """All that it holds, each once."""
        seen = (play for sight in self._sights for play in (sight.shortest, sight.fullest))
        return list(dict.fromkeys([*seen, *self._far]))

    def _seen_in(self, play: Play) -> Iterator[tuple[str, Hashable]]:
        if not play.earlier:
            yield "", play.state.greeting
            return
        for target in play.reached:
            yield "", target
        for step in play.steps:
            for change in step.changes:
                if change.part == "variables":
                    path, by = change.path, change.cause
                    outline = self._outline(path, change.old, change.new)
                    yield path[0], (path, outline, by.name if by.kind == "rule" else "")
                elif change.part == "enabled":
                    yield "", (change.path, change.new)

    def _outline(self, path: Path, old: Value, new: Value) -> Hashable:
        """A value, as far as it may matter: a number by its size and the marks around it."""
        if is_number(new):
            marks = self._marks.get(path[0], (0,))
            return bisect_left(marks, new) + bisect_right(marks, new), int(abs(new)).bit_length()
        if isinstance(new, list):
            grown = isinstance(old, list) and len(new) > len(old)
            return new[-1] if grown and isinstance(new[-1], str) else min(len(new), 8)
        return bool(new) if isinstance(new, dict) else new
