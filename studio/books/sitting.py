"""What every stage of a chapter works with."""

from dataclasses import dataclass

from ..agents import Hire, Roster
from .plans import Course, StoryEngine
from .records import Steering
from .standing import Standing


@dataclass(frozen=True, slots=True)
class Sitting:
    """A stage changes nothing here, and stores nothing. It returns what it made.

    A call is known again by its whole prompt, so the same sitting must give the same prompts.
    """

    steering: Steering
    engine: StoryEngine
    course: Course
    standing: Standing
    roster: Roster
    hire: Hire
