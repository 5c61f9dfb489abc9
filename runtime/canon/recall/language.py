"""Telling when a story needs the multilingual encoder. It is a large download, so doubt says no."""

import re
from collections.abc import Iterable

from ..terms import COMMON_ENGLISH

_ENGLISH = re.compile(r"(en|eng|english|)([-_ ].*)?", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
# The commonest words of languages that are written in plain Latin letters.
_COMMON_ELSEWHERE = frozenset(
    """ang att avec che con dan dans das del dem der des du een ein eine el elle en er es est et
    het ich ik il ist itu je la las le les los mit na nicht nie niet não och og para pas per por
    que se sich sie się um uma un una und une van vous y yang zu""".split()  # noqa: SIM905
)
_ENOUGH = 8


def names_another_language(language: str) -> bool:
    return not _ENGLISH.fullmatch(language.strip())


def plainly_not_english(texts: Iterable[str]) -> bool:
    words = _WORD.findall(" ".join(texts).lower())
    letters = "".join(words)
    beyond_ascii = len(letters) - len(letters.encode("ascii", "ignore"))
    if beyond_ascii >= max(_ENOUGH, len(letters) / 10):
        return True
    elsewhere = sum(word in _COMMON_ELSEWHERE for word in words)
    return elsewhere >= max(_ENOUGH, sum(word in COMMON_ENGLISH for word in words))
