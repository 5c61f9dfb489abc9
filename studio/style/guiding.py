"""A fingerprint in words that a model can write by."""

from .fingerprint import Fingerprint, Habit

HABITS: dict[Habit, str] = {
    "similes": "similes",
    "questions": "questions in the narration",
    "exclamations": "exclamations in the narration",
    "dashes": "dashes",
    "ellipses": "ellipses",
    "semicolons": "semicolons",
    "echoes": "sentences that start like the one before",
}
# A shorter sample may lack a habit by chance.
_SHOWS_ABSENCE = 1000


def guide(fingerprint: Fingerprint) -> str:
    """It holds no sentence of the sample, so none of that story leaks into another."""
    if not fingerprint.length:
        return ""
    unit, sentences, paragraphs = fingerprint.unit, fingerprint.sentences, fingerprint.paragraphs
    varied = sentences.spread > sentences.mean / 2
    lines = [
        f"Sentences average {sentences.mean:.0f} {unit}, and most have {sentences.short:.0f} to "
        f"{sentences.long:.0f}. {'Mix short ones with long.' if varied else 'Keep an even pace.'}",
        f"Paragraphs average {paragraphs.mean:.0f} {unit}, and most have {paragraphs.short:.0f} "
        f"to {paragraphs.long:.0f}.",
        f"About {fingerprint.dialogue:.0%} of the text is dialogue."
        if fingerprint.dialogue >= 0.03
        else "There is almost no dialogue.",
    ]
    if fingerprint.language == "en" and fingerprint.vocabulary < 0.76:
        lines.append("Use plain words, and repeat one sooner than seek a synonym.")
    elif fingerprint.language == "en" and fingerprint.vocabulary > 0.84:
        lines.append("Use a wide vocabulary, and seldom repeat a word.")
    if fingerprint.openings:
        top = fingerprint.openings[0].share
        lines.append(f"No one word opens more than about {max(top, 0.01):.0%} of the sentences.")
    if habits := fingerprint.habits:
        rates = (f"{HABITS[name]}: {rate:.1f}" for name, rate in sorted(habits.items()))
        lines.append(f"In 1,000 {unit}, use about this many. {'; '.join(rates).capitalize()}.")
    absent = [words for name, words in HABITS.items() if name not in habits]
    if absent and fingerprint.length >= _SHOWS_ABSENCE:
        lines.append(f"Avoid {', '.join(absent)}.")
    return "\n".join(["Write in this style:", *(f"- {line}" for line in lines)])
