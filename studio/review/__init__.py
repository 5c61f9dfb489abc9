"""Judging concepts apart from writing them: conflicts, auditors, scores, and which to keep."""

from .keeping import keep_best
from .reviewer import Reviewer
from .verdict import PASS_MARK, Review, Scores

__all__ = ["PASS_MARK", "Review", "Reviewer", "Scores", "keep_best"]
