"""What the creator is told of the assistant's work."""

from typing import Literal

from ...runtime.events import Failure
from ...runtime.shown import Shown
from ..editing.views import DraftProblem

# `whole`: the model wrote it. `steps`: code put it together from small answers. `code`: no model.
Making = Literal["whole", "steps", "code"]
Standing = Literal["working", "stopped", "failed", "answered", "open", "accepted", "refused"]


class ProposedPlaytest(Shown):
    """It was run on the world as it would be, and passed."""

    file: str
    # Expectations that were written, or taken out, after a run had shown what happens.
    observed: list[str] = []
    withdrawn: list[str] = []


class AssistantAnswer(Shown):
    text: str
    making: Making
    model: str = ""
    # What was left out, and what deserves a second look.
    notes: list[str] = []
    playtests: list[ProposedPlaytest] = []


class Exchange(Shown):
    """While it is `open`, its edits wait to be accepted or refused."""

    id: str
    request: str
    standing: Standing
    answer: AssistantAnswer | None = None
    failure: Failure | None = None
    # While it is working: reading, thinking, checking, repairing or stepping.
    stage: str = ""


class FileChange(Shown):
    """A text is null where there is no such file."""

    file: str
    before: str | None
    after: str | None


class ProposedChanges(Shown):
    """What accepting would do to the draft at this revision."""

    revision: int
    changes: list[FileChange]
    # Those that the edits would add.
    problems: list[DraftProblem]
    # The parts that it changes and that the creator has changed since it was asked.
    overtaken: list[str]
