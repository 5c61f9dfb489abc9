"""What every stage of a chapter works with."""

from dataclasses import dataclass
from typing import NoReturn, Self

from ...runtime.asking import refused
from ..agents import Agent, Hire, Roster
from .plans import Course, StoryEngine
from .records import Book, Steering
from .standing import Standing


def _nobody(agent: Agent) -> NoReturn:
    raise AssertionError(f"{agent.name} was hired by a check that is code alone")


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

    @classmethod
    def of(
        cls, book: Book, standing: Standing, roster: Roster | None = None, hire: Hire = _nobody
    ) -> Self:
        if not (book.engine and book.confirmed):
            raise refused("Planning", "the story engine has not been confirmed yet")
        return cls(
            book.steering, book.engine, book.draft.course, standing, roster or Roster(), hire
        )
