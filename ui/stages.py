"""What the window and the terminal call each stage of a reply."""

from ..runtime.events import DraftStage

STAGES: dict[DraftStage, str] = {
    "writing": "Writing",
    "refereeing": "Working out what changed",
    "checking": "Checking the reply against the story",
    "repairing": "Mending a contradiction",
}
