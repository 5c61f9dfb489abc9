"""Where stories are kept. Every table and migration is here."""

from .catalog import Summary
from .personas import SavedPersona
from .store import Saved, Store

__all__ = ["Saved", "SavedPersona", "Store", "Summary"]
