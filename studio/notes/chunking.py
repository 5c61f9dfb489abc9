"""From lines as they were wrapped to sentences, and from those to chunks."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...spec.keywords import UNSPACED
from .records import Chunk

# In letters, of which a character of an unspaced script is worth three.
CHUNK, _LONGEST_SENTENCE, _SHORT_LINE = 1200, 600, 50

_END = re.compile(r"""[.!?…]+["'”’)]*(?=\s)|[。！？]+[」』”）]*(?![」』”）とっ])|(?=\n)""")
_ABBREVIATION = re.compile(r"(?:\b(?:Mrs?|Ms|Dr|St|Mt|Capt|Lt|Prof|Gen|Sgt|No|vs|ca?|[A-Z]))\.$")
_ENDED = re.compile(r"""[.!?…。！？]["'”’)」』）]*$""")
_LABEL = re.compile(r"[^\W\d_a-z][\w'’-]*(?: [\w'’-]+){0,2}(?:: |：)|[•・●■◆]")
# Korean is written with spaces, though keywords match it without.
_NO_SPACE = re.compile(rf"(?![\uac00-\ud7ff])(?:{UNSPACED.pattern}|[\uff01-\uff60])")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]{1,40})[-‐]$")


class Line(NamedTuple):
    text: str
    number: int | None = None
    page: int | None = None


class Paragraph(NamedTuple):
    lines: Sequence[Line]
    headings: tuple[str, ...] = ()


def size_of(text: str) -> int:
    return len(text) if text.isascii() else len(text) + 2 * len(UNSPACED.findall(text))


def sentences(text: str) -> Iterator[tuple[int, int]]:
    """Where each begins and ends. Together they are the whole text."""
    start = 0
    for end in (*(found.end() for found in _END.finditer(text)), len(text)):
        goes_on = text[end : end + 1] == " " and (
            text[end + 1 : end + 2].islower() or _ABBREVIATION.search(text, max(0, end - 6), end)
        )
        if goes_on or not text[start:end].strip():
            continue
        while size_of(text[start : min(end, start + _LONGEST_SENTENCE + 1)]) > _LONGEST_SENTENCE:
            yield start, (start := _pause(text, start))
        yield start, (start := end)


def chunks_of(paragraphs: Sequence[Paragraph]) -> list[Chunk]:
    """None runs past a heading, and the sentences of each begin on one page. They have no ids."""
    lines = (line.text.lower() for each in paragraphs for line in each.lines)
    words = Counter(word for line in lines for word in _WORD.findall(line))
    chunks: list[tuple[Line, tuple[str, ...], list[str]]] = []
    size = 0
    for paragraph in paragraphs:
        text, starts = _unwrapped(paragraph.lines, words)
        for start, end in sentences(text):
            said = text[start:end] if start else f"\n{text[:end]}"
            line = paragraph.lines[bisect_right(starts, end - len(said.lstrip())) - 1]
            size += size_of(said)
            here = line.page, paragraph.headings
            if not chunks or size > CHUNK or (chunks[-1][0].page, chunks[-1][1]) != here:
                chunks.append((line, paragraph.headings, []))
                size = size_of(said)
            chunks[-1][2].append(said)
    return [
        Chunk(id="", text="".join(said).strip(), headings=under, line=at.number, page=at.page)
        for at, under, said in chunks
    ]


def ends_sentence(text: str) -> bool:
    return bool(_ENDED.search(text[-8:]))


def _pause(text: str, start: int) -> int:
    """Where to cut a sentence that does not end."""
    window = text[start : start + _LONGEST_SENTENCE]
    window = window[: len(window) * _LONGEST_SENTENCE // max(size_of(window), _LONGEST_SENTENCE)]
    cut = max(window.rfind(" "), *(window.rfind(mark) + 1 for mark in "、，；"))
    return start + (cut if cut > len(window) // 3 else len(window))


def _unwrapped(lines: Iterable[Line], words: Counter[str]) -> tuple[str, list[int]]:
    """The lines as one text, and where each begins in it."""
    parts: list[str] = []
    starts, length = list[int](), 0
    for line in lines:
        if parts:
            length -= len(parts[-1])
            parts[-1] = _leading_to(parts[-1], line.text, words)
            length += len(parts[-1])
        starts.append(length)
        parts.append(line.text)
        length += len(line.text)
    return "".join(parts), starts


def _leading_to(line: str, following: str, words: Counter[str]) -> str:
    """A line with what joins it to the next."""
    if line.endswith("\xad"):
        return line[:-1]
    if (broken := _BROKEN.search(line[-41:])) and (rest := _WORD.match(following)):
        left, right = broken[1].lower(), rest[0].lower()
        # Each half is counted once for this very break.
        two_words = not words[left + right] and words[left] > 1 and words[right] > 1
        own_hyphen = words[f"{left}-{right}"] or two_words or following[0].isupper()
        return line if own_hyphen else line[:-1]
    if _LABEL.match(following) and (size_of(line) < _SHORT_LINE or ends_sentence(line)):
        return f"{line}\n"
    return line if _NO_SPACE.match(line[-1]) or _NO_SPACE.match(following) else f"{line} "
