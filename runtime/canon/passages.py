"""A story's messages as they read now, one by one."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Passage:
    step: str
    depth: int
    turn: int
    # The player's words or action, or the narration.
    part: Literal["said", "text"]
    speaker: str
    text: str
