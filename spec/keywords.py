"""Finding any number of keywords in one pass over a text."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from time import thread_time
from typing import Generic, NamedTuple, TypeVar

from ahocorasick_rs import AhoCorasick

from .patterns import Pattern, SlowPatternError, as_pattern

Owner = TypeVar("Owner", bound=Hashable)
OnSlow = Callable[[SlowPatternError], object]

# Seconds for all the patterns on one text.
_ALL_PATTERNS = 1

# Scripts that put no space around a word, and Hangul, whose particles attach to it:
# Thai, Lao, Myanmar, Hangul, Khmer, kana and Han.
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\u9fff"
    "\uac00-\ud7ff\uf900-\ufaff\U00020000-\U000323af]"
)


def fold(text: str) -> str:
    """Text with its case, Unicode form, apostrophes and spacing evened out."""
    return _even(unicodedata.normalize("NFKC", text).casefold())


def _even(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())


def _in_word(character: str) -> bool:
    if character.isascii():
        return character.isalnum() or character == "_"
    return unicodedata.category(character)[0] in "LNM" and not UNSPACED.match(character)


class Keyword(NamedTuple):
    text: str
    starts_word: bool = False
    ends_word: bool = False
    case_sensitive: bool = False
    pattern: Pattern | None = None

    @classmethod
    def read(
        cls, written: str, whole_words: bool = True, case_sensitive: bool = False
    ) -> "Keyword":
        """A `/pattern/flags` goes by its own flags alone."""
        if "/" in written and (pattern := as_pattern(written)):
            return cls(pattern.source, pattern=pattern)
        return cls.plain(written, whole_words, case_sensitive)

    @classmethod
    def plain(cls, written: str, whole_words: bool, case_sensitive: bool) -> "Keyword":
        """`search*` matches word beginnings. An end such as the `+` of `C++` needs no boundary."""
        text = _even(written) if case_sensitive else fold(written)
        if not whole_words:
            return cls(text, case_sensitive=case_sensitive)
        stem = text[:-1].rstrip() if text.endswith("*") and text.strip("*") else text
        return cls(stem, _in_word(stem[:1]), stem == text and _in_word(stem[-1:]), case_sensitive)


class _Words(Generic[Owner]):
    """Plain keywords, which cost the same however many there are."""

    def __init__(self, keywords: list[tuple[Keyword, Owner]]) -> None:
        by_text: dict[str, dict[tuple[bool, bool], list[Owner]]] = {}
        for keyword, owner in keywords:
            ends = keyword.starts_word, keyword.ends_word
            by_text.setdefault(keyword.text, {}).setdefault(ends, []).append(owner)
        self._owners = list(by_text.values())
        self._automaton = AhoCorasick(list(by_text))

    def find(self, text: str) -> Iterator[Owner]:
        matches = {
            (index, _in_word(text[max(start - 1, 0) : start]), _in_word(text[end : end + 1]))
            for index, start, end in self._automaton.find_matches_as_indexes(text, overlapping=True)
        }
        for index, joined_before, joined_after in matches:
            for (starts_word, ends_word), owners in self._owners[index].items():
                if not ((starts_word and joined_before) or (ends_word and joined_after)):
                    yield from owners


class Matcher(Generic[Owner]):
    """Says whose keywords a text holds."""

    def __init__(self, keywords: Iterable[tuple[Keyword, Owner]]) -> None:
        plain: dict[Callable[[str], str], list[tuple[Keyword, Owner]]] = {}
        self._patterns: dict[str, tuple[Pattern, list[Owner]]] = {}
        for keyword, owner in keywords:
            if keyword.pattern:
                self._patterns.setdefault(keyword.text, (keyword.pattern, []))[1].append(owner)
            elif keyword.text:
                evened = _even if keyword.case_sensitive else fold
                plain.setdefault(evened, []).append((keyword, owner))
        self._words = {evened: _Words(listed) for evened, listed in plain.items()}

    def find(self, text: str, on_slow: OnSlow | None = None) -> set[Owner]:
        """A pattern that runs out of time matches nothing, and `on_slow` hears of it."""
        found: set[Owner] = set()
        for evened, words in self._words.items():
            found.update(words.find(evened(text)))
        deadline = thread_time() + _ALL_PATTERNS
        for pattern, owners in self._patterns.values():
            try:
                if thread_time() > deadline:
                    raise SlowPatternError(pattern)
                if pattern.search(text):
                    found.update(owners)
            except SlowPatternError as error:
                if on_slow:
                    on_slow(error)
        return found


@lru_cache(maxsize=1024)
def matcher_for(keywords: tuple[str, ...], whole_words: bool) -> Matcher[str]:
    return Matcher((Keyword.read(keyword, whole_words), keyword) for keyword in keywords)
