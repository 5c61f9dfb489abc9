"""Finding any number of keywords in one pass over a text."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from ahocorasick_rs import AhoCorasick

Owner = TypeVar("Owner", bound=Hashable)

# Scripts that put no space around a word, and Hangul, whose particles attach to it:
# Thai, Lao, Myanmar, Hangul, Khmer, kana and Han.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\u9fff"
    "\uac00-\ud7ff\uf900-\ufaff\U00020000-\U000323af]"
)


def fold(text: str) -> str:
    """Text with its case, Unicode form, apostrophes and spacing evened out."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(folded.replace("’", "'").split())


def _in_word(character: str) -> bool:
    if character.isascii():
        return character.isalnum() or character == "_"
    return unicodedata.category(character)[0] in "LNM" and not _UNSPACED.match(character)


class Keyword(NamedTuple):
    text: str
    starts_word: bool
    ends_word: bool

    @classmethod
    def read(cls, written: str, whole_words: bool = True) -> "Keyword":
        """`search*` matches word beginnings. An end such as the `+` of `C++` needs no boundary."""
        text = fold(written)
        if not whole_words:
            return cls(text, False, False)
        stem = text[:-1].rstrip() if text.endswith("*") and text.strip("*") else text
        return cls(stem, _in_word(stem[:1]), stem == text and _in_word(stem[-1:]))


class Matcher(Generic[Owner]):
    """Says whose keywords a text holds."""

    def __init__(self, keywords: Iterable[tuple[Keyword, Owner]]) -> None:
        by_text: dict[str, list[tuple[Keyword, Owner]]] = {}
        for keyword, owner in keywords:
            if keyword.text:
                by_text.setdefault(keyword.text, []).append((keyword, owner))
        self._owners = list(by_text.values())
        self._automaton = AhoCorasick(list(by_text)) if by_text else None

    def find(self, text: str) -> set[Owner]:
        if self._automaton is None:
            return set()
        text = fold(text)
        found: set[Owner] = set()
        for index, start, end in self._automaton.find_matches_as_indexes(text, overlapping=True):
            joined_before = _in_word(text[start - 1 : start] if start else "")
            joined_after = _in_word(text[end : end + 1])
            for keyword, owner in self._owners[index]:
                if not (
                    (keyword.starts_word and joined_before) or (keyword.ends_word and joined_after)
                ):
                    found.add(owner)
        return found


@lru_cache(maxsize=1024)
def matcher_for(keywords: tuple[str, ...], whole_words: bool) -> Matcher[str]:
    return Matcher((Keyword.read(keyword, whole_words), keyword) for keyword in keywords)
