"""Reading each turn for what it adds to the ledger. A model proposes, and code decides."""

from .due import observations_due, unread
from .observing import observe

__all__ = ["observations_due", "observe", "unread"]
