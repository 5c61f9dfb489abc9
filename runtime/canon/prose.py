"""Telling speech from narration, and where sentences end."""

import re

# Speech that is never closed runs to the end of its paragraph.
SPEECH = re.compile(r'"[^"\n]*"?|“[^”\n]*”?|「[^」\n]*」?|『[^』\n]*』?|«[^»\n]*»?')
_SENTENCE_END = re.compile(
    r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<![.!?…])"
    r"[.!?…]++[\"”’»*_')]*+(?=\s+[^\sa-z]|\s*\Z)"
    r"|[。！？]+[」』”）]*|\n"
)


def sentence_ends(text: str) -> list[int]:
    return [match.end() for match in _SENTENCE_END.finditer(text)]


def whole_sentences(text: str) -> str:
    """Without a last one that was cut off."""
    return text[: max(sentence_ends(text), default=0)].rstrip()
