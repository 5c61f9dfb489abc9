"""Text from a model or a creator's notes, made so that the engine reads nothing into it."""

import re
from collections.abc import Container

from ...spec.saving import numbered
from ...spec.values import whole

# A world has no way to escape a macro, a directive or a tag, so they lose their brackets.
_HARMLESS = str.maketrans("{}[]［］【】<>", "()()（）〔〕‹›")
_UNSEEN = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff]")
_SENTENCE_END = re.compile(r"""[.!?…]["'”’*]*(?=\s|$)|[。！？][」』”]*""")
_LONGEST_NAME, _LONGEST_ID = 80, 40


def prose(text: str) -> str:
    """Paragraphs, with one blank line between."""
    lines = _UNSEEN.sub("", whole(text)).translate(_HARMLESS).splitlines()
    return "\n\n".join(" ".join(words) for each in lines if (words := each.split()))


def line(text: str) -> str:
    return " ".join(prose(text).split())


def name(text: str) -> str:
    """It can stand between quotes in an expression."""
    return line(text).replace('"', "'").replace("\\", "/")[:_LONGEST_NAME].strip()


def sentences(text: str, longest: int) -> str:
    """As many whole sentences as fit. It may be none."""
    ends = [found.end() for found in _SENTENCE_END.finditer(text) if found.end() <= longest]
    return text[: ends[-1]] if ends else ""


def shortened(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    return sentences(text, longest) or re.sub(r"\s+\S{0,20}$", "", text[: longest - 1]) + "…"


def new_id(name: str, taken: Container[str], otherwise: str) -> str:
    words = re.findall(r"[^\W_]+", name.lower().replace("'", "").replace("’", ""))
    stem = "_".join(words[1:] if words[1:] and words[0] == "the" else words)[:_LONGEST_ID]
    stem = stem.rstrip("_") if stem[:1].isalpha() else otherwise
    return next(id for id in numbered(stem, "_") if id not in taken)
