"""Taking a text's fingerprint."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import fmean, pstdev
from typing import Literal

from .fingerprint import Fingerprint, Habit, Lengths, Opening
from .passage import Passage, length_of, units_of, unmarked
from .phrases import Phrases, data_in

_WORDS = data_in(Path(__file__).with_name("words.yaml"))
_ENGLISH, _SIMILES = frozenset(_WORDS["english"]), Phrases(_WORDS["similes"])
_WINDOW = 50
_MARKS: dict[Habit, re.Pattern[str]] = {
    "questions": re.compile("[?？]+"),
    "exclamations": re.compile("[!！]+"),
    "dashes": re.compile("[—―]+|--+| [–-] "),
    "ellipses": re.compile(r"…+|\.{3,}|\. \. \."),
    "semicolons": re.compile("[;；]"),
}


def analyze(text: str) -> Fingerprint:
    return measured(Passage(text))


def measured(passage: Passage) -> Fingerprint:
    if not (length := len(passage.units)):
        return Fingerprint()
    starts = [opening_of(each, passage) for each in passage.sentences]
    common = Counter(filter(None, starts)).most_common(5)
    # A question that someone asks is talk, and one that the narrator asks is a habit.
    habits: dict[Habit, int] = {
        "similes": len(_SIMILES.find(passage.text)),
        **{name: len(mark.findall(passage.narration)) for name, mark in _MARKS.items()},
        "echoes": sum(bool(a) and a == b for a, b in pairwise(starts)),
    }
    return Fingerprint(
        language=language_of(passage),
        unit=passage.unit,
        length=length,
        sentences=_lengths(passage.sentences),
        paragraphs=_lengths(passage.paragraphs),
        vocabulary=round(_vocabulary(passage.units), 3),
        dialogue=round(max(1 - length_of(unmarked(passage.narration)) / length, 0), 3),
        openings=tuple(
            Opening(words=words[:40], share=round(count / len(starts), 3))
            for words, count in common
            if count >= 3
        ),
        habits={name: round(1000 * n / length, 2) for name, n in habits.items() if n >= 2},
    )


def language_of(passage: Passage) -> Literal["en", "zh", "ja", ""]:
    units = passage.units
    if passage.japanese:
        return "ja"
    if sum("\u3400" <= each[0] <= "\u9fff" for each in units) * 2 > len(units):
        return "zh"
    return "en" if english_share(passage) > 0.06 else ""


def english_share(passage: Passage) -> float:
    """Of its words, those that are the commonest in English. English prose has about a sixth."""
    counts = Counter(each for each in passage.units if each in _ENGLISH)
    # Other languages have one or two of these words as well.
    shared = sum(count for _, count in counts.most_common(2))
    return (counts.total() - shared) / max(len(passage.units), 1)


def opening_of(sentence: str, passage: Passage) -> str:
    """Its first word, or its first two characters."""
    first = units_of(unmarked(sentence[:120]).replace("’", "'"))
    return "".join(first[: 2 if passage.unit == "characters" else 1]).capitalize()


def _lengths(parts: list[str]) -> Lengths:
    if not (sizes := sorted(filter(None, (length_of(unmarked(each)) for each in parts)))):
        return Lengths()
    tenth = len(sizes) // 10
    return Lengths(
        mean=round(fmean(sizes), 1),
        spread=round(pstdev(sizes), 1),
        short=sizes[tenth],
        long=sizes[-1 - tenth],
    )


def _vocabulary(units: list[str]) -> float:
    """The moving-average type-token ratio, which a text's length does not change."""
    held = Counter(units[:_WINDOW])
    kinds = [len(held)]
    for gone, new in zip(units, units[_WINDOW:], strict=False):
        held[new] += 1
        held[gone] -= 1
        if not held[gone]:
            del held[gone]
        kinds.append(len(held))
    return fmean(kinds) / min(len(units), _WINDOW)
