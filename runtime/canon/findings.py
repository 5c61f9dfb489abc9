"""What a review has against a text, and the check that a quote really is in it."""

import re
from dataclasses import dataclass
from typing import Literal

from ...spec.keywords import fold
from .ledger import Source

_SHORTEST_QUOTE = 4
# Models drop emphasis and straighten quotation marks when they quote.
_MARKS = re.compile(r"[*_\"“”„«»「」『』‘]")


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


def is_quoted(quote: str, text: str) -> bool:
    """Whether these words are in the text, apart from case, spacing and marks around them."""
    words = _bare(quote).strip(" .,;:!?'…。、！？")
    return len(words.encode()) >= _SHORTEST_QUOTE and words in _bare(text)


def _bare(text: str) -> str:
    return fold(_MARKS.sub("", text))
