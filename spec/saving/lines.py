"""A file's text with plain line ends, and the way back to the bytes that its author saved."""

import codecs
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from ..loading.text import characters, encoding_of, plain_ends

_LINE = re.compile(r"[^\r\n]*(?:\r{0,9}\n|\r)|[^\r\n]+")
_BOM = "\ufeff"
# The lines from where to where, and those that take their place.
Hunk = tuple[int, int, list[str]]


def text_of(written: bytes, file: str = "") -> str:
    """Raises `LoadError`."""
    return plain_ends(characters(written, file))


def written_like(written: bytes, text: str) -> bytes:
    """The text in the file's encoding. Each line that the file has too keeps its own ending."""
    encoding = encoding_of(written)
    original = codecs.decode(written, encoding)
    own = lines_of(original.removeprefix(_BOM))
    ending = found[0] if (found := re.search(r"\r{0,9}\n|\r", original)) else "\n"
    for start, end, new in [*hunks(lines_of(text_of(written)), lines_of(text))][::-1]:
        own[start:end] = [line.replace("\n", ending) for line in new]
    return (_BOM * original.startswith(_BOM) + "".join(own)).encode(encoding)


def lines_of(text: str) -> list[str]:
    return _LINE.findall(text)


def hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    """What changed, in order. Most changes are small, so the equal ends are set aside first."""
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[-1 - n] != new[-1 - n]), most - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            yield head + start, head + end, list(new[first:last])
