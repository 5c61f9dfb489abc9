"""A member's monthly allowance of tokens, and the models that count against it."""

from .counting import CountedModels, Models
from .months import MOST_TOKENS, renewal, this_month
from .purse import Purse

__all__ = ["MOST_TOKENS", "CountedModels", "Models", "Purse", "renewal", "this_month"]
