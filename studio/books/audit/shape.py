"""Paragraphs and sentences, which need no word list."""

from collections.abc import Iterator
from itertools import groupby
from statistics import fmean, pstdev

from ....runtime.canon.findings import Finding
from ...style.measuring import opening_of
from ...style.passage import Passage, excerpt, length_of, sentences_of
from .case import Case, warning

# In words.
_LONG, _SHORT = 200, 10
_UNFINISHED = tuple(",，、;；")


def paragraphs(case: Case) -> Iterator[Finding]:
    found, style = case.passage.paragraphs, case.steering.style
    sizes = list(map(length_of, found))
    if len(sizes) >= 5 and pstdev(sizes) < fmean(sizes) * 0.15:
        message = f"All {len(sizes)} paragraphs are nearly the same length."
        repair = "Let a quick moment take a line, and a slow one a long paragraph."
        yield warning("uniform-paragraphs", message, excerpt(found[0]), repair)
    limit = max(case.units(_LONG), style.paragraphs.long * 1.5 if style else 0)
    long = [each for each, size in zip(found, sizes, strict=True) if size > limit]
    if len(long) >= 2 or max(sizes, default=0) > 2 * limit:
        message = f"Paragraphs run to {max(sizes):,} {case.passage.unit}."
        repair = "Start a new paragraph where the action or the speaker changes."
        yield warning("long-paragraphs", message, excerpt(max(long, key=len)), repair)


def fragments(case: Case) -> Iterator[Finding]:
    """Lines of speech are short by nature, and a style that was asked for is no drift."""
    style, narrated, short = case.steering.style, case.passage.narrated, case.units(_SHORT)
    if len(narrated) < 8 or (style and style.paragraphs.mean <= 1.5 * short):
        return
    scraps = [each for each in narrated if length_of(each) <= short]
    before = [length_of(p) for text in case.standing.recent for p in Passage(text).narrated]
    if len(scraps) > len(narrated) * 0.6:
        message = f"{len(scraps)} of {len(narrated)} paragraphs of narration are a few words long."
    elif len(before) >= 8 and fmean(map(length_of, narrated)) < fmean(before) / 2:
        message = "Paragraphs have shrunk to under half their length in the last chapters."
    else:
        return
    repair = "Gather the sentences of one action into one paragraph."
    yield warning("short-paragraphs", message, excerpt((scraps or narrated)[0]), repair)


def list_like(case: Case) -> Iterator[Finding]:
    """Three alike are a figure of speech."""
    passage = case.passage
    told = (each for paragraph in passage.narrated for each in sentences_of(paragraph))
    for opening, group in groupby(told, key=lambda each: opening_of(each, passage)):
        if opening and len(alike := list(group)) >= 4:
            message = f'{len(alike)} sentences of narration in a row start with "{opening}".'
            repair = "Join them by cause, or start them differently."
            yield warning("list-like-prose", message, excerpt(alike[0]), repair)
            return


def ending(case: Case) -> Iterator[Finding]:
    """Only where the other paragraphs show that this script ends its sentences with a mark."""
    *others, last = case.passage.paragraphs or [""]
    unmarked = last[-1:].isalnum() and not all(each[-1].isalnum() for each in others or ["."])
    if (unmarked or last.endswith(_UNFINISHED)) and length_of(last) > 4:
        message, repair = "The chapter stops in mid-sentence.", "Finish the last scene."
        yield warning("cut-off", message, excerpt(sentences_of(last)[-1]), repair)
