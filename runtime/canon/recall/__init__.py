"""Finding the old messages and facts that bear on a question, by words and by meaning."""

from .retriever import Document, Hit, Retriever
from .vectors import VectorCache

__all__ = ["Document", "Hit", "Retriever", "VectorCache"]
