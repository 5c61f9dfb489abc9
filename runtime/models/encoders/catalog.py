"""The encoders that Taleloom uses."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Encoder:
    """A BERT or DeBERTa-v3 model on the hub. One with a classifier scores pairs; others embed."""

    name: str
    repository: str
    # Of the download. What is kept is smaller.
    megabytes: int
    pooling: Literal["mean", "first"] = "mean"
    query_prefix: str = ""
    passage_prefix: str = ""
    # Text beyond this is not read.
    max_tokens: int = 512


MEANING = Encoder("MiniLM", "sentence-transformers/all-MiniLM-L6-v2", 91, max_tokens=256)
MEANING_MULTILINGUAL = Encoder(
    "Multilingual MiniLM",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    480,
    max_tokens=128,
)

ENTAILMENT = Encoder("DeBERTa zero-shot", "MoritzLaurer/deberta-v3-base-zeroshot-v2.0", 378)
