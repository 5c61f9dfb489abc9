"""Playing a world thousands of times with no model, to find its faults before a player does."""

from .explorer import Exploration, explore
from .findings import Finding

__all__ = ["Exploration", "Finding", "explore"]
