"""The assistant: it proposes checked edits to a draft, answers questions and explains traces."""

from .conversation import Conversation

__all__ = ["Conversation"]
