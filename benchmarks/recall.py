"""What recall adds to a turn, as a story grows.

usage: python benchmarks/recall.py [--meaning] [MESSAGES...]

Half of the messages are the player's, of 15 words, and half are narrations of 300. Words are drawn
by Zipf's law. With --meaning, a cache that knows every text stands in for the backlog's embedding.
"""

import random
import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, product
from statistics import median
from time import perf_counter
from typing import NamedTuple

import numpy as np

from taleloom.runtime.canon.recall import Retriever

SYLLABLES = [start + vowel for start in "bdfghklmnprt" for vowel in "aiou"]
WORDS = ["".join(each) for each in product(SYLLABLES, repeat=3)][:20_000]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
TURNS = 50


class Message(NamedTuple):
    speaker: str
    text: str


class FullCache:
    def get(self, digests: Sequence[str], /) -> Mapping[str, bytes]:
        rows = np.random.default_rng(0).normal(0, 0.05, (len(digests), 384)).astype("<f2")
        return {digest: row.tobytes() for digest, row in zip(digests, rows, strict=True)}

    def put(self, vectors: Mapping[str, bytes], /) -> None:
        pass


def prose(sentences: int) -> str:
    drawn = (random.choices(WORDS, cum_weights=WEIGHTS, k=8) for _ in range(sentences))
    return " ".join(" the ".join(words) + "." for words in drawn)


def turn() -> list[Message]:
    return [Message("Wren", prose(1)), Message("Mara", prose(20))]


def timed(act: Callable[..., object], *arguments: object, **options: object) -> float:
    start = perf_counter()
    act(*arguments, **options)
    return 1000 * (perf_counter() - start)


def measure(count: int, meaning: bool) -> None:
    random.seed(count)
    messages = [message for _ in range(count // 2) for message in turn()]
    retriever = Retriever(meaning, "en", cache=FullCache())
    opening, syncs, searches = timed(retriever.sync, messages), list[float](), list[float]()
    for _ in range(TURNS):
        retriever.catch_up(8)
        messages = messages + turn()
        syncs.append(timed(retriever.sync, messages))
        cut = len(messages) - 20
        searches.append(timed(retriever.search, prose(3), 5, before=cut, relevant_only=True))
    if retriever.trouble:
        sys.exit(str(retriever.trouble))
    print(
        f"{count:>6} messages: first index {opening:.0f} ms; "
        f"each turn, update {median(syncs):.2f} ms and search {median(searches):.2f} ms"
    )


if __name__ == "__main__":
    for count in [int(each) for each in sys.argv[1:] if each != "--meaning"] or [100, 1000, 10_000]:
        measure(count, "--meaning" in sys.argv)
