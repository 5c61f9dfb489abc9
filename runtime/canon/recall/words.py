"""BM25 over a list of pieces that grows and shrinks at its end."""

import math
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.5
# What a search may read, rarest terms first, so that it costs the same in a story of any length.
_MOST_TERMS = 48
_MOST_POSTINGS = 6000
# Pieces imagined beside the real ones, so that a word in two facts of three still counts as rare.
_UNSEEN = 20


class Matches(NamedTuple):
    """The pieces that hold a query's terms: term after term, each with its pieces in order."""

    # How many pieces were searched.
    among: int
    pieces: NDArray[np.intp]
    # The term's BM25 in that piece. A term that is in one piece alone is worth about 1.
    worth: NDArray[np.float64]
    # For each term, where its pieces begin, how many they are, and its weight in the query.
    firsts: NDArray[np.intp]
    sizes: NDArray[np.intp]
    weights: NDArray[np.float64]

    def own(self) -> Scores:
        return np.bincount(self.pieces, self.worth, self.among).astype(np.float64, copy=False)

    def around(self, reaches: Mapping[int, float]) -> Scores:
        """For each piece, the terms found within each reach of it, times that reach's weight.

        A term counts once, so a stretch that has all of a query beats one that repeats a word.
        """
        steps = np.zeros(self.among + 1)
        for reach, weight in reaches.items() if len(self.pieces) else ():
            ends = np.minimum(self.pieces + (reach + 1), self.among)
            covered = np.roll(ends, 1)
            covered[self.firsts] = 0
            starts = np.maximum(self.pieces - reach, covered)
            rarity = _rarity(np.add.reduceat(ends - starts, self.firsts), self.among)
            worth = np.repeat(weight * self.weights * rarity, self.sizes)
            np.add.at(steps, starts, worth)
            np.subtract.at(steps, ends, worth)
        return np.cumsum(steps[:-1])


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

    def lengths(self, end: int) -> NDArray[np.intc]:
        # Of a copy: an array cannot grow while anything still looks into it.
        return np.asarray(self._lengths[:end])

    def most_worth(self, query: Mapping[str, float], end: int) -> float:
        """No piece before `end` has more of its `own`."""
        most, among = 0.0, end + _UNSEEN
        for term, weight in query.items():
            if term in self._postings and (held := bisect_left(self._postings[term].pieces, end)):
                most += weight * math.log(among / (min(held, _MOST_POSTINGS) + 0.5))
        return most * (_SATURATION + 1) / math.log(among / 1.5)

    def match(self, query: Mapping[str, float], end: int) -> Matches:
        """Among the pieces before `end`, as though there were no others."""
        found = sorted(
            (held / weight, held, term)
            for term, weight in query.items()
            if term in self._postings and (held := bisect_left(self._postings[term].pieces, end))
        )
        pieces, counts, taken = array("i"), array("i"), dict[str, int]()
        for _, held, term in found[:_MOST_TERMS]:
            if pieces and len(pieces) + held > _MOST_POSTINGS:
                continue
            newest = slice(max(0, held - _MOST_POSTINGS), held)
            pieces += self._postings[term].pieces[newest]
            counts += self._postings[term].counts[newest]
            taken[term] = held - newest.start
        where, times = np.array(pieces, np.intp), np.array(counts)
        sizes = np.array(list(taken.values()), np.intp)
        weights = np.array([query[term] for term in taken], np.float64)
        lengths = self.lengths(end)[where] * (end / max(self._totals[end], 1))
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths)
        worth = np.repeat(weights * _rarity(sizes, end), sizes)
        worth *= times * (_SATURATION + 1) / (times + damping)
        return Matches(end, where, worth, np.cumsum(sizes) - sizes, sizes, weights)


def _rarity(held: NDArray[np.intp], among: int) -> Scores:
    among += _UNSEEN
    return np.log(among / (held + 0.5)) / np.log(among / 1.5)
