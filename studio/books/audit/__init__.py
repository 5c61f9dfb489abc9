"""The audit of a chapter: what code can count, and what a model is asked."""

from .counting import counted
from .dimensions import DIMENSIONS, GENRES, Dimension, judged

__all__ = ["DIMENSIONS", "GENRES", "Dimension", "counted", "judged"]
