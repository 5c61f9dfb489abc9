"""Working with a small model: code reads the request's grammar, and the model fills the gaps."""

from .stepping import answer_in_steps

__all__ = ["answer_in_steps"]
