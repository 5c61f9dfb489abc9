"""BM25 over a list of pieces that grows and shrinks at its end."""

import math
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.5
# What a search may read, rarest terms first, so that it costs the same in a story of any length.
_MOST_TERMS = 48
_MOST_POSTINGS = 12_000


class _Postings(NamedTuple):
    pieces: "array[int]"
    counts: "array[int]"


class WordIndex:
    def __init__(self) -> None:
        self._postings: dict[str, _Postings] = {}
        self._lengths = array("i")
        # The number of terms before each piece, and in all.
        self._totals = array("q", [0])

    def append(self, terms: list[str]) -> None:
        piece = len(self._lengths)
        for term, count in Counter(terms).items():
            postings = self._postings.get(term)
            if postings is None:
                postings = self._postings[term] = _Postings(array("i"), array("i"))
            postings.pieces.append(piece)
            postings.counts.append(count)
        self._lengths.append(len(terms))
        self._totals.append(self._totals[-1] + len(terms))

    def pop(self, terms: list[str]) -> None:
        """Takes back the last piece, which had these terms."""
        for term in set(terms):
            postings = self._postings[term]
            postings.pieces.pop()
            postings.counts.pop()
            if not postings.pieces:
                del self._postings[term]
        self._lengths.pop()
        self._totals.pop()

    def scores(self, terms: Iterable[str], end: int) -> Scores:
        """For each piece before `end`. A term found in one piece alone is worth about 1."""
        found = sorted(
            (held, term)
            for term in set(terms)
            if term in self._postings and (held := bisect_left(self._postings[term].pieces, end))
        )
        pieces, counts = array("i"), array("i")
        sizes: list[int] = []
        rarities: list[float] = []
        for held, term in found[:_MOST_TERMS]:
            if pieces and len(pieces) + held > _MOST_POSTINGS:
                break
            newest = slice(max(0, held - _MOST_POSTINGS), held)
            pieces += self._postings[term].pieces[newest]
            counts += self._postings[term].counts[newest]
            sizes.append(held - newest.start)
            rarities.append(_rarity(held, end) / _rarity(1, end))
        if not pieces:
            return np.zeros(end, np.float32)
        where, times = np.asarray(pieces), np.asarray(counts)
        lengths = np.asarray(self._lengths)[where] * (end / self._totals[end])
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths)
        weights = np.repeat(rarities, sizes) * times * (_SATURATION + 1) / (times + damping)
        return np.bincount(where, weights, end).astype(np.float32)


def _rarity(held: int, among: int) -> float:
    return math.log(1 + (among - held + 0.5) / (held + 0.5))
