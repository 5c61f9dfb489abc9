"""A draft, measured against a fingerprint."""

from dataclasses import dataclass
from typing import Literal

from ...runtime.canon.findings import Finding
from .fingerprint import Fingerprint, Habit
from .guiding import HABITS
from .measuring import measured
from .passage import Passage, excerpt, length_of

Figure = Literal["sentences", "sentence_spread", "paragraphs", "vocabulary", "dialogue"] | Habit

# Less than this says little of a style.
SHORTEST = 100
# What each is called, and what to do when it is too low, and too high.
_ADVICE: dict[Figure, tuple[str, str, str]] = {
    "sentences": ("Sentence length", "Join short sentences.", "Split long sentences."),
    "sentence_spread": (
        "The spread of sentence lengths",
        "Mix short sentences with long ones.",
        "Keep sentences closer to one length.",
    ),
    "paragraphs": ("Paragraph length", "Join short paragraphs.", "Split long paragraphs."),
    "vocabulary": ("The variety of words", "Repeat words less.", "Use plainer words."),
    "dialogue": ("The share of dialogue", "Let people speak more.", "Narrate more of it."),
    **{
        name: (f"The rate of {words}", f"Use more {words}.", f"Use fewer {words}.")
        for name, words in HABITS.items()
    },
}


@dataclass(frozen=True, slots=True)
class Comparison:
    figure: Figure
    wanted: float
    found: float
    # `unsure` is for a text that is too short to tell.
    verdict: Literal["close", "low", "high", "unsure"]


def compare(fingerprint: Fingerprint, text: str) -> list[Comparison]:
    """Only the figures that can be compared: words cannot be held against characters."""
    return _compared(fingerprint, measured(Passage(text)))


def departures(fingerprint: Fingerprint, text: str) -> list[Finding]:
    """Warnings all, since a scene may have good reason to differ."""
    passage, found = Passage(text), []
    for each in _compared(fingerprint, measured(passage)):
        if each.verdict not in ("low", "high"):
            continue
        name, more, less = _ADVICE[each.figure]
        wanted, got = (_shown(each.figure, n, fingerprint) for n in (each.wanted, each.found))
        parts = {"sentences": passage.sentences, "paragraphs": passage.paragraphs}.get(each.figure)
        worst = (min if each.verdict == "low" else max)(parts or [""], key=length_of)
        message = f"{name} is {got}, and the book's style has {wanted}."
        repair = f"{more if each.verdict == 'low' else less} Aim for about {wanted}."
        found.append(Finding("style", message, excerpt(worst), repair, "warning"))
    return found


def _compared(wanted: Fingerprint, found: Fingerprint) -> list[Comparison]:
    def row(figure: Figure, a: float, b: float, ratio: float, slack: float) -> Comparison:
        if min(wanted.length, found.length) < SHORTEST:
            return Comparison(figure, a, b, "unsure")
        far = max(a, b) > min(a, b) * ratio and abs(a - b) > slack
        return Comparison(figure, a, b, "close" if not far else "low" if b < a else "high")

    dialogue = row("dialogue", wanted.dialogue, found.dialogue, 1, 0.25)
    if wanted.unit != found.unit:
        return [dialogue]
    rows = [
        row("sentences", wanted.sentences.mean, found.sentences.mean, 1.45, 3),
        row("sentence_spread", wanted.sentences.spread, found.sentences.spread, 1.9, 3),
        row("paragraphs", wanted.paragraphs.mean, found.paragraphs.mean, 1.9, 10),
        dialogue,
    ]
    if wanted.language == found.language:
        rows.append(row("vocabulary", wanted.vocabulary, found.vocabulary, 1, 0.08))
        # Four uses either way are chance.
        slack = max(4000 / max(min(wanted.length, found.length), 1), 2)
        rows += [
            row(name, wanted.habits.get(name, 0), found.habits.get(name, 0), 3, slack)
            for name in HABITS
            if name in wanted.habits or name in found.habits
        ]
    return rows


def _shown(figure: Figure, value: float, fingerprint: Fingerprint) -> str:
    if figure in ("dialogue", "vocabulary"):
        return f"{value:.0%}"
    return f"{value:.0f} {'in 1,000 ' if figure in HABITS else ''}{fingerprint.unit}"
