"""Words that come again: in a loop, from the last chapters, or as a tic."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ....runtime.canon.findings import Finding
from ...style.passage import excerpt, unit_spans, units_of
from .case import Case, listed, warning

_Run = tuple[str, ...]
# In words: a run that chance does not repeat, a stretch that no refrain fills, and a phrase.
_RUN, _STRETCH, _PHRASE = 8, 100, 4


def repetition(case: Case) -> Iterator[Finding]:
    text, spans = case.text, unit_spans(case.text)
    units = [text[start:end].casefold() for start, end in spans]
    before = [units_of(each.casefold()) for each in case.standing.recent]

    def quote(first: int, count: int) -> str:
        return excerpt(text[spans[first][0] : spans[first + count - 1][1]])

    size = case.units(_RUN)
    runs, first = _runs(units, size), dict[_Run, int]()
    again = [first.setdefault(run, at) < at for at, run in enumerate(runs)]
    start, stretch = _longest(again)
    if stretch >= case.units(_STRETCH) or sum(again) > max(len(runs) * 0.4, size):
        repair = "Tell each thing once, and go on to what happens next."
        yield Finding("looping", "The text repeats itself in a loop.", quote(start, size), repair)
        return
    if stretch >= 2 * size:
        message, repair = "A passage comes twice.", "Cut one, unless it is meant as a refrain."
        yield warning("looping", message, quote(start, size), repair)

    old = {run for each in before for run in _runs(each, size)}
    copied = [run in old for run in runs]
    if sum(copied) > len(runs) * 0.6:
        message = "Most of the chapter is copied from the last ones."
        repair = "Write what happens next, in new words."
        yield Finding("repeated-phrase", message, quote(_longest(copied)[0], size), repair)
        return

    size = case.units(_PHRASE)
    runs, old = _runs(units, size), {run for each in before for run in _runs(each, size)}
    counts, names = Counter(runs), _name_units(case)
    tics, taken = list[str](), set[_Run]()
    for at, run in enumerate(runs):
        if counts[run] > 1 and run in old and run not in taken:
            # Runs that overlap are one phrase.
            fresh = not (at and runs[at - 1] in taken)
            taken.add(run)
            if fresh and not names.issuperset(run[1:-1]):
                tics.append(quote(at, size))
    if len(tics) >= 3:
        message = f"These recur here and in the last chapters: {listed(tics)}."
        yield warning("repeated-phrase", message, tics[0], f"Find other words for {listed(tics)}.")


def _name_units(case: Case) -> set[str]:
    contract = case.contract
    return set(units_of(" ".join((*contract.cast, contract.place)).casefold()))


def _runs(units: list[str], size: int) -> list[_Run]:
    return list(zip(*(units[n:] for n in range(size)), strict=False))


def _longest(marks: list[bool]) -> tuple[int, int]:
    """Where the longest stretch of true ones starts, and its length."""
    best, at = (0, 0), 0
    for marked, group in groupby(marks):
        count = len(list(group))
        best = (at, count) if marked and count > best[1] else best
        at += count
    return best
