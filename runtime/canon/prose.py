"""Telling speech from narration, and where sentences end."""

import re
from itertools import pairwise

# Speech that is never closed runs to the end of its paragraph.
SPEECH = re.compile(r'"[^"\n]*"?|“[^”\n]*”?|「[^」\n]*」?|『[^』\n]*』?|«[^»\n]*»?')
_SENTENCE_END = re.compile(
    r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<![.!?…])"
    r"[.!?…]++[\"”’»*_')]*+(?=\s+[^\sa-z]|\s*\Z)"
    r"|[。！？]+[」』”）]*|\n"
)
# In characters. What reads a sentence may take quadratic time over it.
LONGEST_SENTENCE, _LONGEST_WORD = 1000, 50


def sentence_ends(text: str) -> list[int]:
    return [match.end() for match in _SENTENCE_END.finditer(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Together they are the whole text, so some may be blank. An endless one comes in pieces."""
    spans = []
    for start, end in pairwise([0, *sentence_ends(text), len(text)]):
        while (limit := start + LONGEST_SENTENCE) < end:
            cut = text.rfind(" ", limit - _LONGEST_WORD, limit) + 1 or limit
            spans.append((start, start := cut))
        spans += [(start, end)] if start < end else []
    return spans


def sentences(text: str) -> list[str]:
    """Joined again, they are the text."""
    return [text[start:end] for start, end in sentence_spans(text)]


def fitting_sentences(text: str, longest: int) -> str:
    """As many whole ones as fit. It may be none."""
    return text[: max((end for end in sentence_ends(text) if end <= longest), default=0)].rstrip()


def whole_sentences(text: str) -> str:
    """Without a last one that was cut off."""
    return fitting_sentences(text, len(text))
