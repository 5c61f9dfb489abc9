"""Finding the words that a model meant to quote."""

import re

from .findings import is_quoted

_ELLIPSIS = re.compile(r"\.(?: ?\.){2,}|…+")
_WORD = re.compile(r"[^\W_]+")
# In characters: what one ellipsis may stand for. In bytes: the least that is no chance match.
_LONGEST_GAP, _SHORTEST_PIECE = 400, 8


def located(quote: str, text: str) -> str:
    """The text's own words, or nothing. Punctuation may differ, and an ellipsis may skip some."""
    if is_quoted(quote, text):
        return quote.strip()
    pieces = [words for piece in _ELLIPSIS.split(quote) if (words := _WORD.findall(piece))]
    if all(len("".join(words).encode()) < _SHORTEST_PIECE for words in pieces):
        return ""
    first, *rest = (re.compile(r"[\W_]*".join(words), re.IGNORECASE) for words in pieces)
    for start in first.finditer(text):
        end = start.end()
        for piece in rest:
            if not (found := piece.search(text, end)) or found.start() - end > _LONGEST_GAP:
                break
            end = found.end()
        else:
            return text[start.start() : end]
    return ""
