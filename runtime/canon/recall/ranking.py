"""Weighing what is known of each piece into one score. The weights are in log-odds."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .words import Matches, Scores

_OWN_WORDS = 0.9
# An answer seldom repeats the words of the question before it.
_WORDS_BEFORE = 0.5
# The query's words within so many pieces: the same exchange, and the same scene.
_WORDS_AROUND = {2: 1.8, 8: 2.4}
_WORDS_ALONE = {0: sum(_WORDS_AROUND.values())}
_MEANING = 5.4
_MEANING_BESIDE = 1.6
# Where there is no vector, a piece's own words stand in for its cosine.
_WORDS_AS_MEANING = 0.15
_SPEAKER = 3.0
# For the logarithm of its length: "Yes!" is seldom what is wanted.
_SUBSTANCE = 0.75
# In terms. Beyond it length earns nothing, or narration would bury the player's own words.
_SUBSTANTIAL = 20

# Worth a prompt's room: one uncommon word in common, or a close meaning.
RELEVANT_WORDS = 0.6
_RELEVANT_COSINE = 0.35
# Shared words are chance if the meaning is this far off.
_UNRELATED_COSINE = 0.15


class Evidence(NamedTuple):
    """All but `matches` have an item for each piece."""

    matches: Matches
    lengths: NDArray[np.intc]
    speaker_named: NDArray[np.bool_]
    ends_asking: NDArray[np.bool_]
    # Cosines, and which pieces have one.
    likeness: tuple[Scores, NDArray[np.bool_]] | None


def rank(
    evidence: Evidence, neighbours: bool, relevant_only: bool
) -> tuple[NDArray[np.intp], Scores]:
    """The pieces that have anything to do with the query, and their scores."""
    own = evidence.matches.own()
    scores = evidence.matches.around(_WORDS_AROUND if neighbours else _WORDS_ALONE)
    # The running sum behind `around` leaves crumbs where it should be zero.
    eligible = _by_words(evidence.matches, own) if relevant_only else scores > 1e-9
    meaning = own * _WORDS_AS_MEANING
    if evidence.likeness and evidence.likeness[1].any():
        cosines, known = evidence.likeness
        meaning = np.where(known, cosines - cosines[known].mean(), meaning)
        if relevant_only:
            eligible &= ~known | (cosines >= _UNRELATED_COSINE)
            eligible |= cosines >= _RELEVANT_COSINE
        else:
            eligible |= known
    scores += _OWN_WORDS * own + _MEANING * meaning
    if neighbours:
        eligible[1:] |= eligible[:-1] & evidence.ends_asking[:-1]
        scores[1:] += _WORDS_BEFORE * own[:-1] + _MEANING_BESIDE * meaning[:-1]
        scores[:-1] += _MEANING_BESIDE * meaning[1:]
    pieces = np.flatnonzero(eligible)
    substance = np.log1p(np.minimum(evidence.lengths[pieces], _SUBSTANTIAL), dtype=np.float32)
    speaker = evidence.speaker_named[pieces]
    return pieces, scores[pieces] + _SUBSTANCE * substance + _SPEAKER * speaker


def _by_words(matches: Matches, own: Scores) -> NDArray[np.bool_]:
    """Vague words do not add up to a telling one."""
    telling = np.zeros(matches.among, np.bool_)
    telling[matches.pieces[np.repeat(matches.weights == 1, matches.sizes)]] = True
    return telling & (own >= RELEVANT_WORDS)
