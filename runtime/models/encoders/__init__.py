"""Small models on this computer that read text and write none: they embed and judge."""

from .catalog import ENTAILMENT, MEANING, MEANING_MULTILINGUAL, Encoder
from .loaded import Loaded
from .opening import is_fetched, open_encoder

__all__ = [
    "ENTAILMENT",
    "MEANING",
    "MEANING_MULTILINGUAL",
    "Encoder",
    "Loaded",
    "is_fetched",
    "open_encoder",
]
