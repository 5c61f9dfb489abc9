"""From a file of someone's prose to its fingerprint."""

from dataclasses import replace

from ...spec.loading.limits import refusal
from ...spec.problems import LoadError
from ..notes import MAX_FILE_BYTES, Encoding, pdf
from ..notes.chunking import chunks_of
from ..notes.importing import decoded
from ..notes.tidying import MAX_CHARACTERS, tidy
from .comparing import SHORTEST
from .fingerprint import Fingerprint
from .measuring import analyze

# The notes' reader words these for notes, which can also be pasted or split into sets.
_REWORDED = {
    "not-notes": ("This is not Markdown, plain text or a PDF.", "Export it as one of those."),
    "too-large": (
        f"This is too long for a sample, which may have {MAX_CHARACTERS:,} characters.",
        "A few chapters are enough.",
    ),
}


def fingerprint_of_file(name: str, data: bytes, encoding: Encoding | None = None) -> Fingerprint:
    """Text, Markdown or PDF. Raises `LoadError`."""
    try:
        found = analyze(_text_of(name, data, encoding))
    except LoadError as error:
        problem = error.problems[0]
        message, hint = _REWORDED.get(problem.code, (problem.message, problem.hint))
        raise LoadError([replace(problem, message=message, hint=hint, file=name)]) from None
    if found.length < SHORTEST:
        message = f"It has {found.length} {found.unit} of prose, too few to show a style."
        hint = f"Give at least {SHORTEST}. A few thousand are better."
        raise refusal("no-text", message, hint, name)
    return found


def _text_of(name: str, data: bytes, encoding: Encoding | None) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise refusal("too-large", *_REWORDED["too-large"], name)
    if pdf.is_pdf(name, data):
        paragraphs, _ = pdf.paragraphs_of(data)
        return "\n\n".join(" ".join(c.text for c in chunks_of([each])) for each in paragraphs)
    # An indent may be all that marks a paragraph, and tidying takes it away.
    lines = decoded(data, encoding).split("\n")
    return "\n".join(line[: len(line) - len(line.lstrip())] + tidy(line) for line in lines)
