"""What the narrator is sent."""

from .builder import Prompt, PromptBuilder
from .tokens import count_tokens

__all__ = ["Prompt", "PromptBuilder", "count_tokens"]
