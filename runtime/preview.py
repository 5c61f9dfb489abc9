"""A step of any branch, read without going there."""

from ..spec.world import World
from .asking import refused
from .line import Line
from .shown import Shown
from .store import Store
from .transcript import transcript


class Preview(Shown):
    """A node's texts in full, in Markdown."""

    depth: int
    said: str
    text: str


def preview(store: Store, story: str, world: World, line: Line, step: str) -> Preview:
    """A step of the story's own line reads as it has been reworded since."""
    if (found := store.line_to(story, step)) is None:
        raise refused("Previewing", "this story has no such step")
    later = line.since(found.head.depth)
    passage = transcript(later if later and later[0].id == step else [found.head], world)[0]
    return Preview(depth=found.head.depth, said=passage.said, text=passage.text)
