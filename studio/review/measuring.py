"""Scores from counting, for where no model can judge. They catch the thin, copied and looping."""

from collections.abc import Sequence

from ...runtime.canon.findings import Finding
from ...runtime.canon.terms import terms_of
from .case import Case, words_of
from .verdict import Scores

# Distinct words, the commonest apart, in a definition of a full sentence or two.
_ENOUGH_WORDS = 10


def measured(case: Case, findings: Sequence[Finding]) -> Scores:
    concept = case.concept
    terms, words = terms_of(concept.definition), words_of(concept.definition)
    premise = words_of(case.premise)
    # Words that only say the premise or its own name again add nothing.
    fullness = min(1, len(words - premise - words_of(concept.name)) / _ENOUGH_WORDS)
    linked = bool(case.neighbours()) or not case.earlier
    faults = sum(4 if each.severity == "error" else 1 for each in findings)
    variety = min(1, len(words) / (len(terms) or 1) / 0.8)
    return Scores(
        creativity=round((4 + 4 * fullness) * (1 - case.likest[0] ** 2), 1),
        consistency=max(0, 9 - faults),
        completeness=round(2 + 5 * fullness + 2 * linked, 1),
        relevance=4 + 3 * linked + 2 * bool(premise & (words | words_of(concept.name))),
        expressiveness=round((4 + 4 * fullness) * variety**2, 1),
    )
