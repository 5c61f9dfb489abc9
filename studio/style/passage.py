"""A text as paragraphs, sentences and words, however it was laid out."""

import re
import unicodedata
from functools import cached_property
from itertools import pairwise
from textwrap import dedent
from typing import Literal

import regex

from ...runtime.canon.prose import SPEECH, sentence_ends

Unit = Literal["words", "characters"]

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]"
_UNIT = regex.compile(rf"[{_UNSPACED}]|{_LETTER}+(?:['’]{_LETTER}+)*", regex.V1)
_CHARACTER = regex.compile(f"[{_UNSPACED}]")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n\w+:.*\n(?:.*\n){0,40}?(?:---|\.\.\.)[ \t]*\n")
_CODE = re.compile(r"^```.*\n(?:(?!```).*\n)*+```.*", re.MULTILINE)
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n)).{1,80}(?<![.!?。”\"])\n(?:={3,}|-{3,})[ \t]*$", re.M)
_HEADING = re.compile(
    r"#{1,6}\s|\|.*\|$|\[[^\]]+\]:\s"
    r"|[*_]*(?i:chapter|part)\s+[\w-]+(?:\s*[:.—–-].{0,60}(?<![.!?”\"]))?[.*_]*$"
    r"|第[\d一二三四五六七八九十百千零两]+[章回节卷話话](?:[\s：:].{0,30})?$"
)
_MARKUP = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)|(?<=\])\([^()\s]*\)|</?[a-z][^<>\n]*>|[*`\[\]]")
_QUOTED_BLOCK = re.compile(r"^(?:> ?)+")
_ENDED = re.compile(r"[.!?…。！？\"”’'»」』—:：)）*_]$")
_OTHER_SPEECH = r"„[^“”\n]*[“”]?|(?<!\w)[‘'](?=\w)(?:[^’'‘\n]|(?<=\w)[’'](?=\w))*+(?<=\W)[’']"
_SPEECH = re.compile(rf"{_OTHER_SPEECH}|{SPEECH.pattern}|^[—―](?!—)[^—―\n]*", re.MULTILINE)
_OTHER_END = re.compile(r"(?<=[।؟])|(?<=[^\x00-\x7f][!?])(?=[\u3040-\u9fff])")
_NARROWEST_WRAP, _WIDEST_WRAP = 30, 135
_LONGEST_QUOTE = 120


def units_of(text: str) -> list[str]:
    """Words, and characters where a script has no spaces."""
    return _UNIT.findall(text)


def unit_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _UNIT.finditer(text)]


def length_of(text: str) -> int:
    """In words, and in characters where a script has no spaces."""
    return len(units_of(text))


def unmarked(text: str) -> str:
    """Without Markdown's marks. An underscore is no letter, and needs no removing."""
    return _MARKUP.sub("", text)


def excerpt(text: str) -> str:
    """Its start, short enough to quote."""
    if len(text) <= _LONGEST_QUOTE:
        return text
    start = text[:_LONGEST_QUOTE]
    return start.rpartition(" ")[0] if " " in start[_LONGEST_QUOTE // 2 :] else start


def sentence_at(text: str, at: int) -> str:
    """The words around a place, within their sentence."""
    start = max(at - _LONGEST_QUOTE // 2, 0)
    near = text[start : at + _LONGEST_QUOTE]
    ends = [start + end for end in sentence_ends(near)]
    whole_word = max(text.find(" ", start, at) + 1, start) if start else 0
    first = max((end for end in ends if end <= at), default=whole_word)
    last = min((end for end in ends if end > at), default=start + len(near))
    return excerpt(text[first:last].strip())


def sentences_of(paragraph: str) -> list[str]:
    ends = pairwise([0, *sentence_ends(paragraph), len(paragraph)])
    parts = (part.strip() for a, b in ends for part in _OTHER_END.split(paragraph[a:b]))
    return [part for part in parts if _UNIT.search(part)]


def narration_of(text: str) -> str:
    """With blanks for the speech, so that every place stays the same."""
    return _SPEECH.sub(lambda match: "\0" * len(match[0]), text)


class Passage:
    """Paragraphs and sentences keep the text's own words, so that they can be quoted."""

    def __init__(self, text: str) -> None:
        self.paragraphs = _paragraphs(text)
        self.text = "\n".join(self.paragraphs)

    @cached_property
    def sentences(self) -> list[str]:
        return [each for paragraph in self.paragraphs for each in sentences_of(paragraph)]

    @cached_property
    def units(self) -> list[str]:
        plain = unicodedata.normalize("NFKC", unmarked(self.text))
        return units_of(plain.casefold().replace("’", "'"))

    @cached_property
    def narration(self) -> str:
        return narration_of(self.text)

    @cached_property
    def narrated(self) -> list[str]:
        """The paragraphs in which nobody speaks."""
        return [each for each in self.paragraphs if not _SPEECH.search(each)]

    @cached_property
    def unit(self) -> Unit:
        unspaced = len(_CHARACTER.findall(self.text))
        return "characters" if unspaced * 2 > len(self.units) else "words"

    @cached_property
    def japanese(self) -> bool:
        return len(_KANA.findall(self.text)) * 5 > len(self.units)


def _paragraphs(text: str) -> list[str]:
    text = "".join(f"{line}\n" for line in text.removeprefix("\ufeff").splitlines())
    text = _UNDERLINED.sub("", _CODE.sub("", _FRONT_MATTER.sub("", text)))
    lines = [_QUOTED_BLOCK.sub("", line).rstrip() for line in text.split("\n")]
    lines = [line if _is_prose(line.strip()) else "" for line in lines]
    lines = dedent("\n".join(lines)).split("\n")
    width = _wrapped_at(lines)
    # Where blank lines part the paragraphs, nothing else does.
    spaced = sum(bool(a) and not b for a, b in pairwise(lines)) * 12 > sum(map(bool, lines)) > 24
    found: list[list[str]] = []
    for before, line in pairwise(["", *lines]):
        if before and line and width and _runs_on(before, line, width, spaced):
            found[-1].append(line.strip())
        elif line:
            found.append([line.strip()])
    return [" ".join(each) for each in found]


def _is_prose(line: str) -> bool:
    has_words = _UNIT.search(unmarked(line)) or (line and line[-1] in '”」"')
    return bool(has_words) and not _HEADING.match(line)


def _width(line: str) -> int:
    return len(line) + sum(unicodedata.east_asian_width(each) in "WF" for each in line)


def _wrapped_at(lines: list[str]) -> int:
    """The column at which lines were broken in mid-sentence, or 0 if they were not."""
    followed = [line for line, after in pairwise(lines) if line and after]
    broken = sorted(_width(line) for line in followed if not _ENDED.search(line))
    if len(broken) * 4 <= len(followed):
        return 0
    width = broken[len(broken) // 2]
    return width if _NARROWEST_WRAP <= width <= _WIDEST_WRAP else 0


def _runs_on(before: str, line: str, width: int, spaced: bool) -> bool:
    if spaced or not _ENDED.search(before):
        return True
    if line[0].isspace():
        return False
    # The line was broken only because the next word would not fit.
    first = _UNIT.search(line)
    return _width(before) + 1 + (first.end() if first else 0) >= width
