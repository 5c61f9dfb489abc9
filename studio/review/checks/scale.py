"""A part is no larger than its whole."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....runtime.canon.findings import Finding
from ...concepts import Concept
from ..case import Case
from .reading import HEARSAY, words

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split(), 1)}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_TIMES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_WORD = rf"(?:{'|'.join((*_VALUES, *_TIMES))})\b"
_DIGITS = r"\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,6})?"
_NUMBER = rf"(?<![\w.,])(?P<number>(?:{_DIGITS}|{_WORD})(?:[ -](?:and )?{_WORD}){{0,8}})"
_METRES = {"feet": 0.3, "foot": 0.3, "pace": 0.75, "yard": 0.9, "metre": 1, "meter": 1}
_METRES |= {"km": 1000, "kilometre": 1000, "kilometer": 1000, "mile": 1609, "league": 4800}

_ABOUT = r"(?:(?:about|some|nearly|only|barely|roughly|just|a) ){0,2}"
_DWELLERS = "inhabitants|residents"
_HEADS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"\b(?:of|home to) {_ABOUT}{_NUMBER} (?:people|souls|citizens|{_DWELLERS})\b",
        rf"\bpopulation (?:of|is) {_ABOUT}{_NUMBER}",
        rf"{_NUMBER} (?:{_DWELLERS}|people live)\b",
    )
]
_MEMBERS = re.compile(rf"{_NUMBER} (?:members|soldiers)\b", re.I)
_LENGTH = rf"{_NUMBER}[ -]?(?P<unit>{'|'.join(_METRES)})s?[ -]"
_BREADTH = re.compile(rf"{_LENGTH}(?:across|wide|in diameter)\b", re.I)
_EXTENT = re.compile(rf"{_LENGTH}(?:across|wide|in diameter|long)\b", re.I)
# The figure is of something else, or of another time.
_ASIDE = words(r"once, former\w*, council, crew, jury, tomb, grave, dead, death, loss")
_UNCANNY = words(r"(?:larger|bigger) (?:on the )?(?:inside|within), pocket \w+, folded space")


class _Figure(NamedTuple):
    value: float
    quote: str


def check(case: Case) -> Iterator[Finding]:
    own, older = case.concept, {name for name, _ in case.earlier}
    pairs = [(own, whole) for whole in case.reach("located_in", "part_of")]
    if _heads(own) or _figure(own, _EXTENT):
        pairs += [(part, own) for part in case.reach("contains", "has_part") if part.name in older]
    for part, whole in pairs:
        if _UNCANNY.search(part.definition) or _UNCANNY.search(whole.definition):
            continue
        heads = _heads(part) or _figure(part, _MEMBERS), _heads(whole) or _members(whole)
        for small, large in heads, (_figure(part, _BREADTH), _figure(whole, _EXTENT)):
            if small and large and small.value > large.value:
                message = f"{part.name} ({small.quote}) cannot fit in {whole.name} ({large.quote})."
                quote = (small if part is own else large).quote
                yield Finding("scale", message, quote, f"{message} Change the figure.")


def _heads(concept: Concept) -> _Figure | None:
    return _figure(concept, *_HEADS)


def _members(concept: Concept) -> _Figure | None:
    """A town's soldiers are not all of the town."""
    return _figure(concept, _MEMBERS) if concept.kind == "group" else None


def _figure(concept: Concept, *patterns: re.Pattern[str]) -> _Figure | None:
    figures, text = [], concept.definition
    for found in (found for pattern in patterns for found in pattern.finditer(text)):
        before = re.split(r"[.;] ", text[: found.start()])[-1]
        if not HEARSAY.search(before) and not _ASIDE.search(" ".join(before.split()[-3:])):
            unit = _METRES.get(found.groupdict().get("unit", "").lower(), 1)
            figures.append(_Figure(_value(found["number"]) * unit, found[0].removeprefix("of ")))
    return max(figures, default=None)


def _value(written: str) -> float:
    total = group = 0.0
    for word in re.split(r"[ -]", written.casefold()):
        if times := _TIMES.get(word):
            group = (group or 1) * times
            total, group = (total + group, 0) if times >= 1000 else (total, group)
        else:
            group += float(word.replace(",", "")) if word[0].isdigit() else _VALUES.get(word, 0)
    return total + group
