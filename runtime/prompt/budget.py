"""Sharing a budget of tokens among the layers of what a model is told."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from .tokens import count_tokens

T = TypeVar("T")


class ContextLayer(NamedTuple):
    name: str
    share: float
    # The most wanted first. They are read only as far as they are needed.
    texts: Iterable[str]


# So many in a row that are too long end the search for one that fits.
_MOST_SKIPPED = 8


def pack(layers: Sequence[ContextLayer], budget: int) -> dict[str, list[str]]:
    """What fits each layer's share. A layer passes on to the next what it does not use."""
    packed, left = {}, 0
    for layer in layers:
        left += int(budget * layer.share)
        packed[layer.name], spent = fitting(layer.texts, str, left)
        left -= spent
    return packed


def fitting(
    items: Iterable[T], text: Callable[[T], str], budget: int, *, gapless: bool = False
) -> tuple[list[T], int]:
    """Those that fit, in order, and their tokens. With `gapless`, none after one that does not."""
    kept, spent, skipped = [], 0, 0
    for item in items:
        cost = count_tokens(text(item)) + 1
        if spent + cost <= budget:
            kept.append(item)
            spent, skipped = spent + cost, 0
        elif gapless or (skipped := skipped + 1) == _MOST_SKIPPED:
            break
    return kept, spent
