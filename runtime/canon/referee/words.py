"""Which of many questions a passage is likeliest to bear on, by the words that they share."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from ....spec.keywords import fold

T = TypeVar("T")

_UNSPACED = "\u2e80-\u9fff\uac00-\ud7ff"
_WORD = re.compile(rf"(?=([{_UNSPACED}]{{2}}))|([^\W\d_{_UNSPACED}]{{3,}})")


def stems(text: str) -> set[str]:
    """The beginnings of words; in scripts with no spaces, pairs of characters."""
    return {pair or word.removesuffix("s")[:5] for pair, word in _WORD.findall(fold(text))}


def nearest(items: Sequence[T], about: Callable[[T], str], passage: str, most: int) -> list[T]:
    """At most so many, in their own order. A word counts for more the fewer items have it."""
    if len(items) <= most:
        return list(items)
    told = stems(passage)
    shared = [stems(about(item)) & told for item in items]
    counts = Counter(word for words in shared for word in words)
    weights = [sum(math.log(len(items) / counts[word]) for word in words) for words in shared]
    ranked = sorted(range(len(items)), key=lambda index: -weights[index])
    return [items[index] for index in sorted(ranked[:most])]
