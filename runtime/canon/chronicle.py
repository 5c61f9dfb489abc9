"""One line of a story, laid out whole: its steps by depth, and its messages as they read now."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import TypeVar

from ...spec.world import World
from ..display import speaker
from ..line import Line
from ..rewording import revisions
from ..steps import Revise, Setup, Step
from ..transcript import told, turn_after
from .annotations import Annotation
from .passages import Passage

B = TypeVar("B")
_depth = attrgetter("depth")
# In a room, each line of the passage names its own speaker.
_SEVERAL = "Players"


@dataclass(frozen=True, slots=True)
class Chronicle:
    world: World
    player: str
    # The id of the step at each depth, and the turn after it.
    steps: list[str] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    # For each depth whose message was reworded, the depth of the last step that did so.
    reworded: dict[int, int] = field(default_factory=dict)

    @classmethod
    def empty(cls, world: World, setup: Setup) -> "Chronicle":
        return cls(world, setup.persona.name or world.player)

    def moved_to(self, line: Line, revised: Sequence[Revise] = ()) -> "Chronicle":
        """It blocks, and reads only what the two lines do not share, unless that rewords anything.

        `revised` are edits that are not among the line's steps.
        """
        shared = next((len(shorter) for shorter in line.back() if self.has(shorter.head)), 0)
        added = line.since(shared)
        if revised or revisions(added) or any(at >= shared for at in self.reworded.values()):
            return Chronicle(self.world, self.player)._with(0, line.since(0), revised)
        return self if shared == len(self.steps) and not added else self._with(shared, added, ())

    def has(self, step: Step) -> bool:
        return step.depth < len(self.steps) and self.steps[step.depth] == step.id

    def index(self, depth: int) -> int:
        """Of the first passage at this depth or later."""
        return bisect_left(self.passages, depth, key=_depth)

    def between(self, first: int, last: int) -> list[Passage]:
        return self.passages[self.index(first) : self.index(last + 1)]

    def sees(self, annotation: Annotation[object]) -> bool:
        """Whether it hangs on this line, and what it was drawn from still reads the same."""
        depth, span = annotation.depth, annotation.span
        if depth >= len(self.steps) or self.steps[depth] != annotation.step:
            return False
        return span is None or self._last_rewording(*span) <= depth

    def drawn_from(self, first: int, last: int, body: B) -> Annotation[B]:
        """It hangs on the first step from which those messages read as they do now."""
        depth = max(last, self._last_rewording(first, last))
        return Annotation(step=self.steps[depth], depth=depth, span=(first, last), body=body)

    def on(self, depth: int, body: B) -> Annotation[B]:
        """One that no rewording voids."""
        return Annotation(step=self.steps[depth], depth=depth, body=body)

    def _last_rewording(self, first: int, last: int) -> int:
        # Nearly every annotation is of one message, and each is asked about on every read.
        if first == last:
            return self.reworded.get(first, 0)
        return max((at for of, at in self.reworded.items() if first <= of <= last), default=0)

    def _with(self, kept: int, added: list[Step], extra: Sequence[Revise]) -> "Chronicle":
        edits = [(step.depth, each) for step in added for each in revisions([step])]
        edits += [(kept + len(added), each) for each in extra]
        texts = {(each.step, each.part): each.text for _, each in edits}
        depths = {step.id: step.depth for step in added} if edits else {}
        reworded = {depths[each.step]: at for at, each in edits if each.step in depths}
        turns, passages = self.turns[:kept], self.passages[: self.index(kept)]
        for step in added:
            turns.append(turn := turn_after(step, turns[-1] if turns else 0))
            if step.aside:
                continue
            if said := texts.get((step.id, "said"), step.asked):
                who = _SEVERAL if any(input.speaker for input in step.inputs) else self.player
                passages.append(Passage(step.id, step.depth, turn, "said", who, said))
            if text := told(step, self.world, texts.get((step.id, "text"))):
                name = speaker(self.world, step.staged)[0] or self.world.character
                passages.append(Passage(step.id, step.depth, turn, "text", name, text))
        steps = self.steps[:kept]
        steps += [step.id for step in added]
        return replace(
            self, steps=steps, turns=turns, passages=passages, reworded=self.reworded | reworded
        )


def passages_of(world: World, setup: Setup, line: Line) -> list[Passage]:
    return Chronicle.empty(world, setup).moved_to(line).passages
