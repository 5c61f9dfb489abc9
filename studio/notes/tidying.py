"""What all text in a set of notes is held to."""

import re
import unicodedata

from ...spec.loading.limits import refusal
from ...spec.problems import LoadError
from ...spec.values import whole

MAX_CHARACTERS = 2_000_000

# A soft hyphen at the end of a line stays, to say that the word goes on.
_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u2060\ufeff]|\xad(?!\\s*$)"
)
# Ligatures, and the radicals that PDFs put in place of Han characters.
_LOOKALIKES = re.compile("[\ufb00-\ufb06\u2e80-\u2fdf]")


def tidy(text: str) -> str:
    """One line, with nothing in it that cannot be seen."""
    text = _LOOKALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), whole(text))
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split()).lstrip("\xad")


def too_long() -> LoadError:
    message = f"A set of notes holds {MAX_CHARACTERS:,} characters at most."
    return refusal("too-large", message, "Split the notes into several sets.", "")
