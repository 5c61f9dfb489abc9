"""Where stories are kept. Every table and migration is here."""

from .catalog import Summary
from .credentials import SignIn
from .personas import SavedPersona
from .pictures import Pictures
from .saved import Call, Saved, Whole
from .store import Store
from .users import User
from .works import Record, Work

__all__ = [
    "Call",
    "Pictures",
    "Record",
    "Saved",
    "SavedPersona",
    "SignIn",
    "Store",
    "Summary",
    "User",
    "Whole",
    "Work",
]
