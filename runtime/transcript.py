"""A line as the player reads it: with its edits, and without what only the engine needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..spec.world import World
from .display import pieces
from .line import Line
from .prompt.history import passages
from .rewording import revisions
from .steps import Step


@dataclass(frozen=True, slots=True)
class Passage:
    step: Step
    turn: int
    # The player's words or the action's label, and then all that was told in answer.
    said: str
    text: str


def transcript(steps: Sequence[Step]) -> list[Passage]:
    """One passage for each step of a line, from its greeting."""
    revised = {(each.step, each.part): each.text for each in revisions(steps)}
    read, turn = [], 0
    for step in steps:
        turn = turn_after(step, turn)
        said = revised.get((step.id, "said"), step.label or step.said)
        read.append(Passage(step, turn, said, told(step, revised.get((step.id, "text")))))
    return read


def told(step: Step, revised: str | None = None) -> str:
    """The narration, between the passages that rules told before and after it."""
    text = step.text if revised is None else revised
    parts = *passages(step.notices, early=True), text, *passages(step.notices, early=False)
    return "\n\n".join(filter(None, parts))


def last_told(world: World, line: Line) -> str:
    """The latest prose that the player can see, after edits and the world's rewrites."""
    revised: dict[str, str] = {}
    # A world may show every reply as a panel, and this runs on each commit.
    tries = 3
    for shorter in line.back():
        step = shorter.head
        for each in revisions([step]):
            if each.part == "text":
                revised.setdefault(each.step, each.text)
        text = revised.get(step.id, step.text)
        if text and (shown := pieces(world, text, "narrator")) is not None:
            text = "\n\n".join(piece.text for piece in shown if piece.kind == "prose")
        parts = *passages(step.notices, early=True), text, *passages(step.notices, early=False)
        if last := next(filter(None, reversed(parts)), ""):
            return last
        if not (tries := tries - step.narrated):
            break
    return ""


def is_silent(step: Step) -> bool:
    """Whether the story reads the same without it."""
    return not (step.narrated or told(step) or revisions([step]))


def turn_after(step: Step, before: int) -> int:
    return next((c.new for c in reversed(step.changes) if c.part == "turn"), before)


def plain(markdown: str) -> str:
    """On one line and without marks of emphasis, for a list of excerpts."""
    return " ".join(markdown.replace("*", "").split())
