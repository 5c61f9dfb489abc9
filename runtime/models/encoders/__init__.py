"""Small models on this computer that read text and write none: they embed, rank and judge."""

from .catalog import ENTAILMENT, MEANING, MEANING_MULTILINGUAL, RERANKER, Encoder
from .loaded import Loaded
from .opening import is_fetched, open_encoder

__all__ = [
    "ENTAILMENT",
    "MEANING",
    "MEANING_MULTILINGUAL",
    "RERANKER",
    "Encoder",
    "Loaded",
    "is_fetched",
    "open_encoder",
]
