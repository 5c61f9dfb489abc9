"""How a text is written, in figures."""

from .comparing import Comparison, compare, departures
from .fingerprint import Fingerprint
from .guiding import guide
from .measuring import analyze
from .passage import length_of

__all__ = ["Comparison", "Fingerprint", "analyze", "compare", "departures", "guide", "length_of"]
