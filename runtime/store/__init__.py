"""Where stories are kept. Every table and migration is here."""

from .store import Saved, Store, Summary

__all__ = ["Saved", "Store", "Summary"]
