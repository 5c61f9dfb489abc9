"""Observing for a model too small to fill a schema.

Code finds what a sentence might say, and the entailment encoder answers whether it does. The
ledger is sparse, and English only.
"""

from .reader import Entails, read_closely

__all__ = ["Entails", "read_closely"]
