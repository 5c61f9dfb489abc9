"""Which of a story's annotations one line sees, kept up without reading them all on each turn."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from .annotations import Addition, Annotation, Observation, Withdrawal
from .chronicle import Chronicle

Annotations = list[Annotation[Any]]
# Past so many changes, sorting anew is quicker than making each.
_MOST_CHANGES = 64


def place_of(annotation: Annotation[Any]) -> int:
    """The depth of the message that it is about, which may be above the step that it hangs on."""
    return annotation.span[1] if annotation.span else annotation.depth


@dataclass(frozen=True, slots=True)
class Sight:
    """The annotations that a line sees and that nothing has replaced. It never changes."""

    # In the order made, and by the type of their body.
    made: dict[type, Annotations]
    # In story order: all, and those that change the ledger.
    placed: Annotations
    deltas: Annotations

    def since(self, depth: int) -> Annotations:
        return self.placed[bisect_left(self.placed, depth, key=place_of) :]

    def at(self, depth: int) -> Annotations:
        first, end = (bisect_left(self.placed, at, key=place_of) for at in (depth, depth + 1))
        return self.placed[first:end]


class Lookout:
    """Holds the annotations of every branch, and follows line after line."""

    def __init__(self, annotations: Sequence[Annotation[Any]]) -> None:
        self._numbers: dict[str, int] = {}
        self._on_step: dict[str, Annotations] = defaultdict(list)
        self._unread: Annotations = []
        self._replaced: set[str | None] = set()
        self._last: tuple[Chronicle, Sight] | None = None
        self.add(annotations)

    def add(self, annotations: Sequence[Annotation[Any]]) -> None:
        """In the order made."""
        for each in annotations:
            self._numbers[each.id] = len(self._numbers)
            self._on_step[each.step].append(each)
        self._unread += annotations

    def sight(self, chronicle: Chronicle) -> Sight:
        sight = (self._last and self._moved(*self._last, chronicle)) or self._whole(chronicle)
        self._last, self._unread = (chronicle, sight), []
        return sight

    def _whole(self, chronicle: Chronicle) -> Sight:
        seen = sorted(self._seen(chronicle, 0), key=self._as_made)
        self._replaced = {each.replaces for each in seen}
        standing, made = self._standing(seen), dict[type, Annotations]()
        for each in standing:
            made.setdefault(type(each.body), []).append(each)
        placed = sorted(standing, key=self._as_placed)
        return Sight(made, placed, _with_deltas(placed))

    def _moved(self, old: Chronicle, sight: Sight, new: Chronicle) -> Sight | None:
        """None if what the two lines share is not seen alike from both."""
        if old.reworded != new.reworded:
            return None
        shared = min(len(old.steps), len(new.steps))
        while shared and old.steps[shared - 1] != new.steps[shared - 1]:
            shared -= 1
        unread = {each.id for each in self._unread}
        gone = [each for each in self._seen(old, shared) if each.id not in unread]
        come = [each for each in self._unread if each.depth < shared and new.sees(each)]
        come += self._seen(new, shared)
        if len(gone) + len(come) > _MOST_CHANGES or any(each.replaces for each in gone + come):
            return None
        gone, come = self._standing(gone), self._standing(come)
        made = dict(sight.made)
        for body in {type(each.body) for each in gone + come}:
            changes = ([each for each in some if type(each.body) is body] for some in (gone, come))
            made[body] = _changed(made.get(body, []), self._as_made, *changes)
        return Sight(
            made,
            _changed(sight.placed, self._as_placed, gone, come),
            _changed(sight.deltas, self._as_placed, _with_deltas(gone), _with_deltas(come)),
        )

    def _seen(self, chronicle: Chronicle, depth: int) -> Annotations:
        """Those that hang on its steps from this depth on."""
        hanging = (each for step in chronicle.steps[depth:] for each in self._on_step.get(step, ()))
        return list(filter(chronicle.sees, hanging))

    def _standing(self, seen: Annotations) -> Annotations:
        kept = (each for each in seen if each.id not in self._replaced)
        return [each for each in kept if not isinstance(each.body, Withdrawal)]

    def _as_made(self, annotation: Annotation[Any]) -> tuple[int, ...]:
        return (self._numbers[annotation.id],)

    def _as_placed(self, annotation: Annotation[Any]) -> tuple[int, ...]:
        """What a person adds to a message comes after what was observed of it."""
        is_added = isinstance(annotation.body, Addition)
        return place_of(annotation), is_added, self._numbers[annotation.id]


def _with_deltas(annotations: Iterable[Annotation[Any]]) -> Annotations:
    return [each for each in annotations if isinstance(each.body, Observation | Addition)]


def _changed(
    ordered: Annotations,
    key: Callable[[Annotation[Any]], tuple[int, ...]],
    gone: Annotations,
    come: Annotations,
) -> Annotations:
    ordered = list(ordered) if gone or come else ordered
    for each in gone:
        del ordered[bisect_left(ordered, key(each), key=key)]
    for each in come:
        insort(ordered, each, key=key)
    return ordered
