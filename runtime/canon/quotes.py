"""Whether a model's quote is in a text, and which of the text's words it meant."""

import re
from bisect import bisect_left
from functools import lru_cache

from ...spec.keywords import fold

# Models drop emphasis and straighten quotation marks when they quote.
_MARKS = re.compile(r"[*_\"“”„«»「」『』‘]")
_ELLIPSIS = re.compile(r"\.(?: ?\.){2,}|…+")
# In bytes, the least that is no chance match: as written, and by its letters alone.
_SHORTEST_QUOTE, _SHORTEST_PIECE = 4, 8
# In characters: what one ellipsis may stand for.
_LONGEST_GAP = 400
_MOST_PIECES = 16


def is_quoted(quote: str, text: str) -> bool:
    """Whether these words are in the text, apart from case, spacing and marks around them."""
    words = _bare(quote).strip(" .,;:!?'…。、！？")
    return len(words.encode()) >= _SHORTEST_QUOTE and words in _bare(text)


def located(quote: str, text: str) -> str:
    """The text's own words, or nothing. Punctuation may differ, and an ellipsis may skip some."""
    if is_quoted(quote, text):
        return quote.strip()
    pieces = [each for piece in _ELLIPSIS.split(quote) if (each := _letters(piece)[0])]
    if len(pieces) > _MOST_PIECES or all(len(each.encode()) < _SHORTEST_PIECE for each in pieces):
        return ""
    letters, places = _letters(text)
    # Where each piece begins. None ever has to move back, so the text is read once for each.
    starts, number, earliest = [-1] * len(pieces), 0, 0
    while number < len(pieces):
        if starts[number] < earliest:
            starts[number] = letters.find(pieces[number], earliest)
        if (start := starts[number]) < 0:
            return ""
        if number and places[start] - places[_end(starts, pieces, number - 1) - 1] > _LONGEST_GAP:
            number -= 1
            near = bisect_left(places, places[start] - _LONGEST_GAP)
            earliest = near - len(pieces[number]) + 1
        else:
            number, earliest = number + 1, _end(starts, pieces, number)
    return text[places[starts[0]] : places[earliest - 1] + 1]


def _end(starts: list[int], pieces: list[str], number: int) -> int:
    return starts[number] + len(pieces[number])


def _bare(text: str) -> str:
    return fold(_MARKS.sub("", text))


@lru_cache(maxsize=4)
def _letters(text: str) -> tuple[str, list[int]]:
    """Its letters and digits, folded, and where in the text each is."""
    folded = {each: fold(each) for each in set(text) if each.isalnum()}
    places = [at for at, each in enumerate(text) for _ in folded.get(each, "")]
    return "".join(folded.get(each, "") for each in text), places
