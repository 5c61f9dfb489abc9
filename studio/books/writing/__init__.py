"""One writer writes the whole chapter, and mends it."""

from .revising import revise
from .writer import write

__all__ = ["revise", "write"]
