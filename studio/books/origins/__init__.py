"""What a book starts from: a premise, notes, a world or a played story."""

from ..records import Origin
from .notes import of_notes
from .stories import of_story
from .suggesting import Suggested, suggested_by_notes, suggested_by_story, suggested_by_world
from .worlds import of_world

__all__ = [
    "Suggested",
    "of_notes",
    "of_premise",
    "of_story",
    "of_world",
    "suggested_by_notes",
    "suggested_by_story",
    "suggested_by_world",
]


def of_premise() -> Origin:
    """Nothing is so yet. The story engine invents the cast."""
    return Origin()
