"""Where stories are kept. Every table and migration is here."""

from .catalog import Summary
from .personas import SavedPersona
from .pictures import Pictures
from .saved import Call, Saved, Whole
from .store import Store

__all__ = ["Call", "Pictures", "Saved", "SavedPersona", "Store", "Summary", "Whole"]
