"""Finding a ledger's names in a text, at the same cost however many there are."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ....spec.keywords import UNSPACED, Keyword, Matcher
from ..ledger import Entity, Ledger

# New names have a small matcher of their own until there are this many.
_MOST_RECENT = 256
_MOST_NAMES = 64
_MOST_TIMES = 12
_UNEVEN = re.compile(r"[^\S\n]{2,}|[^\S\n ]")


class Naming(NamedTuple):
    entity: Entity
    start: int
    end: int


def evened(text: str) -> str:
    return _UNEVEN.sub(" ", unicodedata.normalize("NFKC", text).replace("’", "'"))


class Names:
    """It keeps names from every line that it has followed, and asks the ledger which stand."""

    def __init__(self) -> None:
        self._ledger = Ledger()
        self._all: set[str] = set()
        self._recent: set[str] = set()
        self._matchers = [_matcher(()), _matcher(())]

    def follow(self, ledger: Ledger) -> None:
        if ledger is not self._ledger and (new := ledger.names() - self._all):
            self._all |= new
            self._recent |= new
            if len(self._recent) > _MOST_RECENT:
                self._matchers[0], self._recent = _matcher(self._all), set()
            self._matchers[1] = _matcher(self._recent)
        self._ledger = ledger

    def find(self, text: str) -> list[Naming]:
        """In the order of an `evened` text. A name inside a longer one is not found."""
        names = {name for matcher in self._matchers for name in matcher.find(text)}
        found: list[Naming] = []
        for name in sorted(names, key=lambda name: (-len(name), name))[:_MOST_NAMES]:
            if entity := self._ledger.entity(name):
                for match in list(_pattern(name).finditer(text))[-_MOST_TIMES:]:
                    start, end = match.span()
                    if not any(each.start <= start and end <= each.end for each in found):
                        found.append(Naming(entity, start, end))
        return sorted(found, key=lambda each: each.start)


def _matcher(names: Iterable[str]) -> Matcher[str]:
    return Matcher((Keyword.plain(name.rstrip("*"), True, False), name) for name in names)


@lru_cache(maxsize=1024)
def _pattern(name: str) -> re.Pattern[str]:
    """Folding turns `ß` into `ss` and `ς` into `σ`; only the first needs undoing here."""
    letter = rf"(?!{UNSPACED.pattern})\w"
    before = rf"(?<!{letter})" if re.match(letter, name[:1]) else ""
    after = rf"(?!{letter})" if re.match(letter, name[-1:]) else ""
    body = re.escape(name).replace("ss", "(?:ss|ß)").replace("i\u0307", "İ")
    # The cheap test goes first, since it fails nearly everywhere.
    return re.compile(f"(?={body}){before}{body}{after}", re.IGNORECASE)
