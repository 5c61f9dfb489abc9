"""Yumina's worlds and bundles, translated into the native format."""

from .recognition import kind, recognises
from .world import translate

__all__ = ["kind", "recognises", "translate"]
