"""A line as the player reads it: with its edits, and without what only the engine needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..spec.world import World
from .display import pieces
from .line import Line
from .markup import text_in
from .prompt.history import among_passages
from .rewording import revisions
from .steps import Step


@dataclass(frozen=True, slots=True)
class Exchange:
    step: Step
    turn: int
    # The player's words or the action's label, and then all that was told in answer.
    said: str
    text: str


def transcript(steps: Sequence[Step], world: World | None = None) -> list[Exchange]:
    """One exchange for each step of a line. With the world, as its rewrites show the narration."""
    revised = {(each.step, each.part): each.text for each in revisions(steps)}
    read, turn = [], 0
    for step in steps:
        turn = turn_after(step, turn)
        said = revised.get((step.id, "said"), step.asked)
        read.append(Exchange(step, turn, said, told(step, world, revised.get((step.id, "text")))))
    return read


def told(step: Step, world: World | None = None, revised: str | None = None) -> str:
    """The narration, between the passages that rules told before and after it."""
    text = step.text if revised is None else revised
    text = _on_screen(world, text) if world else text
    return "\n\n".join(among_passages(step, text))


def last_told(world: World, line: Line) -> str:
    """The latest prose that the player can see, after edits and the world's rewrites."""
    revised: dict[str, str] = {}
    # A world may hide every reply, and this runs on each commit.
    tries = 3
    for shorter in line.back():
        step = shorter.head
        for each in revisions([step]):
            if each.part == "text":
                revised.setdefault(each.step, each.text)
        text = _on_screen(world, revised.get(step.id, step.text))
        if parts := among_passages(step, text):
            return parts[-1]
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


def _on_screen(world: World, text: str) -> str:
    """Without what the world hides. Of what it draws as a panel, only the words are kept."""
    if not (text and world.rewrites) or (shown := pieces(world, text, "narrator")) is None:
        return text
    paragraphs = (
        piece.text if piece.kind == "prose" else " ".join(text_in(piece.html).split())
        for piece in shown
        if piece.kind == "prose" or piece.kind == "markup"
    )
    return "\n\n".join(filter(None, paragraphs))
