"""What is done for a story besides narrating it."""

from dataclasses import dataclass
from typing import Literal

Continuity = Literal["off", "flag", "strict"]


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
