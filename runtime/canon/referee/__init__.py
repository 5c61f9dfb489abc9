"""A second pass over a reply, which decides what its prose changed."""

from .referee import Referee

__all__ = ["Referee"]
