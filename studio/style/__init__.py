"""How a text is written, in figures."""

from .fingerprint import Fingerprint, length_of

__all__ = ["Fingerprint", "length_of"]
