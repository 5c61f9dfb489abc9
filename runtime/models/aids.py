"""What is done for a story besides narrating it."""

from dataclasses import dataclass
from typing import Literal, get_args

Continuity = Literal["off", "flag", "strict"]
Aid = Literal[
    "referee",
    "summaries",
    "recall",
    "meaning",
    "ledger",
    "continuity",
    "auditor",
    "suggestions",
    "illustrations",
]
AIDS: tuple[Aid, ...] = get_args(Aid)
Setting = Literal["on", "off", "flag", "strict"]


def settings_of(aid: Aid) -> tuple[Setting, ...]:
    return get_args(Continuity) if aid == "continuity" else ("off", "on")


@dataclass(frozen=True, slots=True)
class Aids:
    """Each as it holds just now. The defaults call no model and download nothing."""

    referee: bool = False
    summaries: bool = False
    # Old messages come back by their words; with `meaning`, by local encoders too.
    recall: bool = True
    meaning: bool = False
    ledger: bool = False
    # These two need the ledger.
    continuity: Continuity = "flag"
    auditor: bool = False
    suggestions: bool = False
    illustrations: bool = False
