"""What a review has against a text."""

from dataclasses import dataclass
from typing import Literal

from .ledger import Source


@dataclass(frozen=True, slots=True)
class Finding:
    # Which check found it.
    check: str
    # For the player to read, so it gives away nothing that the text has not.
    message: str
    # The words at fault.
    quote: str
    # What to tell the writer, so that another try avoids it.
    repair: str
    severity: Literal["error", "warning"] = "error"
    # The record that it goes against.
    against: Source | None = None
    # The id of the claim that `repair` spells out, for a finding that is stored.
    claim: str = ""
