"""What is stored of a build. Its head says how far it is, and its log holds all that is done."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from ...runtime.store.works import Record
from ..concepts import Concept
from ..review import Scores
from ..spending import Resumable

FEWEST_CONCEPTS, MOST_CONCEPTS, USUAL_CONCEPTS = 2, 1000, 30
LONGEST_PREMISE = 2000

Stage = Literal["planning", "proposing", "making", "done"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Order(_Part):
    premise: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_PREMISE)
    ]
    # How many the world should end with.
    concepts: int = Field(default=USUAL_CONCEPTS, ge=FEWEST_CONCEPTS, le=MOST_CONCEPTS)


class Build(Resumable):
    stored_as = "build"

    order: Order
    # Where the command line is to write the world. Empty once it has.
    folder: str = ""
    title: str = ""
    stage: Stage = "planning"
    tasks: int = 0
    tasks_done: int = 0


class Brief(_Part):
    title: str
    tone: str = ""
    # A tag, such as "en". Empty if it is not known.
    language: str = ""
    era: str = ""
    style: str = ""
    banned: tuple[str, ...] = ()

    def told(self, premise: str) -> list[str]:
        """What everyone who works on the setting must know."""
        lines = {
            "Premise": premise,
            "Tone": self.tone,
            "Era": self.era,
            "Style": self.style,
            "Never use": ", ".join(self.banned),
            "Language to write in": self.language,
        }
        return [f"{label}: {text}" for label, text in lines.items() if text]


class Task(_Part):
    """One concept to be invented."""

    id: str
    subject: str
    agent: str
    kind: str
    goal: str
    needs: tuple[str, ...] = ()
    # Its relation to its first need, where the goal settles that.
    tie: str = ""


class Planned(Record):
    stored_as = "build-plan"

    brief: Brief
    tasks: tuple[Task, ...]
    notes: tuple[str, ...] = ()


class Objection(_Part):
    """What a conflict check or an auditor had against a concept, as it was then named."""

    concept: str
    check: str
    message: str


class Attempt(_Part):
    """One round of one task."""

    passed: bool = False
    # None if there was no concept, or it was vetoed.
    score: float | None = None
    # The class of each conflict.
    conflicts: tuple[str, ...] = ()
    # The auditors that rejected it.
    rejected_by: tuple[str, ...] = ()
    objections: tuple[Objection, ...] = ()
    # What the prompt told of the setting, and what telling all of it would have taken.
    context_tokens: int = 0
    everything_tokens: int = 0


class Outcome(_Part):
    task: str
    # None if the task was skipped.
    concept: Concept | None = None
    score: float | None = None
    scores: Scores | None = None
    attempts: tuple[Attempt, ...] = ()


class Committed(Record):
    """A batch. The ledger is never stored: it is the concepts of these, in order."""

    stored_as = "build-batch"

    outcomes: tuple[Outcome, ...]
    notes: tuple[str, ...] = ()


class Kept(Record):
    """The concepts that the world is made of."""

    stored_as = "build-kept"

    concepts: tuple[Concept, ...]
    notes: tuple[str, ...] = ()


class Finished(Record):
    stored_as = "build-world"

    files: dict[str, str]
    notes: tuple[str, ...] = ()
