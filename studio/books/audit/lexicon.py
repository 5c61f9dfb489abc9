"""The word lists of one language."""

import re
from functools import cache

from ...style.phrases import Phrases, data_in
from .dimensions import DATA


class Lexicon:
    def __init__(self, language: str) -> None:
        lists = data_in(DATA / f"{language}.yaml")
        self.task, self.speakers, self.names = (
            [
                re.compile(each, re.IGNORECASE | re.MULTILINE)
                for each in lists.pop(f"{key}_patterns")
            ]
            for key in ("task", "speaker", "name")
        )
        self.not_names = frozenset(lists.pop("not_names"))
        self.feelings = {name: Phrases(words) for name, words in lists.pop("feelings").items()}
        self.tired: list[str] = lists.pop("tired")
        self.phrases = {name: Phrases(words) for name, words in lists.items()}


@cache
def lexicon_of(language: str) -> Lexicon | None:
    return Lexicon(language) if language in ("en", "zh") else None
