"""Where stories are kept. Every table and migration is here."""

from .catalog import Summary
from .store import Saved, Store

__all__ = ["Saved", "Store", "Summary"]
