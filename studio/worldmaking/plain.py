"""Text from a model or a creator's notes, made so that the engine reads nothing into it."""

import re
from collections.abc import Container

from ...runtime.canon.prose import fitting_sentences
from ...spec.saving import numbered
from ...spec.values import whole

# A world has no way to escape a macro, a directive or a tag, so they lose their brackets.
_HARMLESS = str.maketrans("{}[]［］【】", "()()（）〔〕")
_NO_TAG = str.maketrans("<>", "‹›")
# The engine and the prompt have no use for HTML's tags of type, so they stay as written.
_TAG = re.compile(r"<(?!/?(?:[bipsu]|br|em|strong|su[bp]|ruby|rt) ?/?>)/?[A-Za-z][^<>]*>?", re.I)
_UNSEEN = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff]")
_LONGEST_NAME, _LONGEST_ID = 80, 40


def prose(text: str) -> str:
    """Paragraphs, with one blank line between."""
    text = _UNSEEN.sub("", whole(text)).translate(_HARMLESS)
    lines = _TAG.sub(lambda tag: tag[0].translate(_NO_TAG), text).splitlines()
    return "\n\n".join(" ".join(words) for each in lines if (words := each.split()))


def line(text: str) -> str:
    return " ".join(prose(text).split())


def name(text: str) -> str:
    """It can stand between quotes in an expression."""
    return line(text).replace('"', "'").replace("\\", "/")[:_LONGEST_NAME].strip()


def shortened(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    cut = re.sub(r"\s+\S{0,20}$", "", text[: longest - 1])
    return fitting_sentences(text, longest) or f"{cut}…"


def new_id(name: str, taken: Container[str], otherwise: str) -> str:
    words = re.findall(r"[^\W_]+", name.lower().replace("'", "").replace("’", ""))
    stem = "_".join(words[1:] if words[1:] and words[0] == "the" else words)[:_LONGEST_ID]
    stem = stem.rstrip("_") if stem[:1].isalpha() else otherwise
    return next(id for id in numbered(stem, "_") if id not in taken)
