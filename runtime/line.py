"""One way through a story's tree, from the greeting to a head."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from ..spec.state import State
from .steps import Step, Window


class Line:
    """A linked list, so that a longer or shorter line shares its steps and costs no copy.

    A stored line starts with only its last steps. Walking further back reads more of them, which
    blocks and may raise `StoreError`.
    """

    __slots__ = ("_earlier", "_reply", "_state", "head")

    def __init__(self, head: Step, earlier: "Earlier", state: State | None = None) -> None:
        self.head = head
        self._earlier: Earlier = earlier
        self._state = state or head.snapshot
        self._reply: Line | None = None
        if isinstance(earlier, Line):
            # Only heads keep their state, or a long story would hold one for every step.
            earlier._state = earlier.head.snapshot

    @classmethod
    def of(cls, steps: Iterable[Step], earlier: "Earlier" = None) -> "Line":
        for step in steps:
            earlier = cls(step, earlier)
        assert isinstance(earlier, Line)
        return earlier

    @classmethod
    def through(cls, tree: Mapping[str, Step], head: str) -> "Line":
        steps = [tree[head]]
        while parent := steps[-1].parent:
            steps.append(tree[parent])
        return cls.of(reversed(steps))

    @property
    def earlier(self) -> "Line | None":
        while callable(earlier := self._earlier):
            read = earlier()
            # Another thread may have read it meanwhile, and further back too.
            if self._earlier is earlier:
                self._earlier = read
        return earlier

    def __len__(self) -> int:
        return self.head.depth + 1

    @property
    def state(self) -> State:
        """Stored changes, applied to the last snapshot. No rule runs."""
        if (state := self._state) is None:
            known, state = next((line, held) for line in self.back() if (held := line._state))
            later = self.since(len(known))
            self._state = state = state.after(c for step in later for c in step.changes)
        return state

    def back(self) -> Iterator["Line"]:
        """This line, then each shorter one."""
        line: Line | None = self
        while line is not None:
            yield line
            line = line.earlier

    def since(self, depth: int) -> list[Step]:
        """The steps from this depth on, in order."""
        count = max(len(self) - depth, 0)
        return [line.head for _, line in zip(range(count), self.back(), strict=False)][::-1]

    def steps_in(self, tree: Iterable[Step]) -> list[Step]:
        """All of its steps, from a tree that is in hand, so that none is read a second time."""
        return Line.through({step.id: step for step in tree}, self.head.id).since(0)

    def up_to(self, step: str) -> "Line | None":
        """The line that ends with this step, if it is one of ours."""
        return next((line for line in self.back() if line.head.id == step), None)

    def shared_with(self, other: "Line") -> int:
        """How many steps the two have in common before they part."""
        ours, theirs = self, other
        while ours and theirs and ours.head.id != theirs.head.id:
            if len(ours) > len(theirs):
                ours = ours.earlier
            else:
                theirs = theirs.earlier
        return len(ours) if ours and theirs else 0

    def latest_reply(self) -> "Line":
        """The line up to its last turn, or to the greeting."""
        if self.head.narrated:
            return self
        # It is remembered, since timers and writes may add any number of steps after a reply.
        found = (line if line.head.narrated else line._reply for line in self.back())
        self._reply = next(filter(None, found))
        return self._reply

    def before_move(self) -> "Line | None":
        """The line without its head, and without the step that made the narrator write it."""
        line = self
        while line.earlier and line.earlier.earlier and not line.head.said:
            if not line.earlier.state.narrate:
                break
            line = line.earlier
        return line.earlier

    def window(self) -> Window | None:
        narration = self.latest_reply().head.narration
        return narration.prompted.window if narration else None


# What comes before a step: a line, a way to read one, or nothing.
Earlier = Line | Callable[[], Line] | None
