"""What the narrator is sent."""

from .builder import Moment, Prompt, PromptBuilder
from .tokens import count_tokens

__all__ = ["Moment", "Prompt", "PromptBuilder", "count_tokens"]
