"""What an import or an export changed and left out, for a person to read."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from ..spec.problems import Problem

NoteKind = Literal["repaired", "will-not-run", "warning"]
_HEADINGS: dict[NoteKind, str] = {
    "repaired": "Repaired",
    "will-not-run": "Will not run",
    "warning": "Warnings",
}


def notes_of(problems: Iterable[Problem]) -> dict[NoteKind, list[str]]:
    """By kind, each said once, and with no path."""
    counts: dict[NoteKind, Counter[str]] = {kind: Counter() for kind in _HEADINGS}
    for problem in problems:
        kind: NoteKind = problem.code if problem.code in _HEADINGS else "warning"
        counts[kind][f"{problem.message} {problem.hint}".strip()] += 1
    return {
        kind: [text + f" ({times} times)" * (times > 1) for text, times in said.items()]
        for kind, said in counts.items()
        if said
    }


def report(problems: Iterable[Problem]) -> Iterator[str]:
    for number, (kind, texts) in enumerate(notes_of(problems).items()):
        yield from [""] * bool(number)
        yield f"{_HEADINGS[kind]}:"
        yield from (f"  - {' '.join(text.split())}" for text in texts)
