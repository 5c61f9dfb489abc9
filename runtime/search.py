"""Finding words in a story."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

from ..spec.world import World
from .events import Found, Match
from .line import Line
from .transcript import Exchange, plain, transcript

MOST_LISTED = 200
_AROUND = 60
_ACCENTS = re.compile("[\u0300-\u036f]")
# What a phone or a model puts in place of a typed quote.
_QUOTES = re.compile("[‘’]|([“”])")


def search(world: World, line: Line, query: str) -> Found:
    """Case, width and accents do not count. Words match anywhere, as unspaced scripts need."""
    words = _fold(plain(query)).split()
    matches, count = [], 0
    for exchange, part, text in _messages(world, line) if words else ():
        folded = _fold(text)
        if all(word in folded for word in words):
            count += 1
            if count <= MOST_LISTED:
                phrase = " ".join(words)
                matches.append(
                    _match(exchange, part, text, phrase if phrase in folded else words[0])
                )
    return Found(matches=matches, count=count)


def _messages(world: World, line: Line) -> Iterator[tuple[Exchange, Literal["said", "text"], str]]:
    for exchange in reversed(transcript(line.since(0), world)):
        yield exchange, "text", plain(exchange.text)
        yield exchange, "said", plain(exchange.said)


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _QUOTES.sub(lambda quote: '"' if quote[1] else "'", bare)


def _match(exchange: Exchange, part: Literal["said", "text"], text: str, wanted: str) -> Match:
    # Folding changes lengths, so it is done again by the character to find the place.
    folded = [_fold(character) for character in text]
    ends = list(accumulate(map(len, folded)))
    at = max("".join(folded).find(wanted), 0)
    start = bisect_right(ends, at)
    end = max(bisect_left(ends, at + len(wanted)) + 1, bisect_right(ends, at + len(wanted)))
    return Match(
        step=exchange.step.id,
        depth=exchange.step.depth,
        turn=exchange.turn,
        part=part,
        before="…" * (start > _AROUND) + text[max(start - _AROUND, 0) : start],
        text=text[start:end],
        after=text[end : end + 2 * _AROUND] + "…" * (len(text) > end + 2 * _AROUND),
    )
