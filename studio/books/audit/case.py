"""A chapter under audit."""

import re
from collections.abc import Iterable

from ....runtime.canon.findings import Finding
from ...style.measuring import language_of
from ...style.passage import Passage
from ...style.phrases import data_in
from ..plans import Contract
from ..sitting import Sitting
from .dimensions import DATA
from .lexicon import lexicon_of

LANGUAGES = data_in(DATA / "scripts.yaml")
# About how many characters of Chinese say what one English word does.
_CHARACTERS_A_WORD = 1.6


class Case:
    def __init__(self, sitting: Sitting, contract: Contract, text: str) -> None:
        self.sitting, self.contract, self.text = sitting, contract, text
        self.steering, self.standing = sitting.steering, sitting.standing
        self.passage = Passage(text)
        tag = re.split("[-_ ]", self.steering.language.casefold())[0]
        # The book's, and the one that the text is in.
        self.wanted_language: str = LANGUAGES["names"].get(tag, tag)
        self.language = language_of(self.passage)
        self.lexicon = lexicon_of(self.language or self.wanted_language)
        self._scale = _CHARACTERS_A_WORD if self.passage.unit == "characters" else 1
        # Its length as if it were English, so that one limit serves every script.
        self.words = len(self.passage.units) / self._scale

    def units(self, words: int) -> int:
        """A number of words, in the text's own unit."""
        return round(words * self._scale)


def warning(check: str, message: str, quote: str, repair: str) -> Finding:
    return Finding(check, message, quote, repair, "warning")


def listed(words: Iterable[str]) -> str:
    """The first few, each once."""
    return ", ".join(f'"{" ".join(each.split())}"' for each in list(dict.fromkeys(words))[:6])
