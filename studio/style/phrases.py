"""Word lists, and finding their phrases in a text as it was written."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import regex
import yaml
from ahocorasick_rs import AhoCorasick

from ...spec.keywords import UNSPACED, Keyword

_LETTER = regex.compile(r"[\p{L}\p{N}\p{M}]")
_MARK = "[\u0300-\u036f\u3099\u309a\uff9e\uff9f]"
_PIECE = re.compile(rf"(?P<plain>(?:[!-~](?!{_MARK})| (?!\s))+)|\s+|.{_MARK}*")


def data_in(path: Path) -> Any:
    """Every value is text, so that `no` and `on` stay words."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


class Hit(NamedTuple):
    # As the list has it, and as the text does.
    phrase: str
    words: str
    at: int


class Phrases:
    """Whole words in any case, in one pass. `delv*` stands for any ending."""

    def __init__(self, phrases: Iterable[str]) -> None:
        read = {Keyword.plain(each, True, False): each for each in phrases if each.strip()}
        self._phrases = list(read.items())
        self._automaton = AhoCorasick([keyword.text for keyword in read])

    def find(self, text: str) -> list[Hit]:
        """In order. Of two that overlap, the first, and then the longer."""
        folded, places = _folded(text)
        matches = self._automaton.find_matches_as_indexes(folded, overlapping=True)
        hits, reached = [], 0
        for index, start, end in sorted(matches, key=lambda match: (match[1], -match[2])):
            keyword, phrase = self._phrases[index]
            if start < reached or (keyword.starts_word and _in_word(folded[start - 1 : start])):
                continue
            if keyword.ends_word and _in_word(folded[end : end + 1]):
                continue
            while phrase.endswith("*") and _in_word(folded[end : end + 1]):
                end += 1
            reached = end
            hits.append(Hit(phrase, text[places[start] : places[end - 1] + 1], places[start]))
        return hits


def _in_word(character: str) -> bool:
    return bool(_LETTER.match(character)) and not UNSPACED.match(character)


# One text is searched for many lists.
@lru_cache(maxsize=4)
def _folded(text: str) -> tuple[str, list[int]]:
    """As `fold` makes it, with the place in the text of each character."""
    pieces: list[str] = []
    places: list[int] = []
    for match in _PIECE.finditer(text):
        if match["plain"]:
            pieces.append(match[0].lower())
            places += range(*match.span())
            continue
        piece = " " if match[0].isspace() else unicodedata.normalize("NFKC", match[0]).casefold()
        pieces.append(piece)
        places += [match.start()] * len(piece)
    return "".join(pieces).replace("’", "'"), places
