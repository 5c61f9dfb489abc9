"""A book as its reader gets it, before it takes a format."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from markdown_it import MarkdownIt

from ....runtime.inert import visible
from ..books import Books

_SCENE_BREAK = re.compile(r"(?:[-*_＊#~] *){3,}|[⁂◇◆※#]")
_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
_EMPHASIS = MarkdownIt("zero").enable("emphasis")
# A chapter's heading, the table of contents, and a book with no title.
_WORDS = {
    "en": ("Chapter {}", "Contents", "Untitled"),
    "ja": ("第{}章", "目次", "無題"),
    "ko": ("제{}장", "목차", "무제"),
    "zh": ("第{}章", "目录", "无题"),
}


class Printed(NamedTuple):
    label: str
    title: str
    text: str

    @property
    def heading(self) -> str:
        joint = ": " if self.label.isascii() else "\u3000"
        return joint.join(filter(None, (self.label, self.title)))


class Edition(NamedTuple):
    id: str
    title: str
    author: str
    language: str
    contents: str
    chapters: list[Printed]
    published_at: float


def edition_of(books: Books, id: str) -> Edition:
    steering, line = books.head(id).steering, books.line(id)
    tag = steering.language.replace("_", "-")
    language = tag if _TAG.fullmatch(tag) else "und"
    title = _line(steering.title)
    label, contents, untitled = _WORDS.get(language.lower().partition("-")[0], ("{}", title, "…"))
    chapters = [
        Printed(label.format(c.number), _line(c.contract.title), visible(books.text(id, c.id)))
        for c in line
    ]
    title, at = title or untitled, line[-1].published_at if line else 0
    return Edition(id, title, _line(steering.author), language, contents or title, chapters, at)


def paragraphs(text: str) -> Iterator[list[str]]:
    """The lines of each, and none for a break between scenes.

    In a text with no blank line, every line is a paragraph.
    """
    parts = re.split(r"\n\s*\n", text.strip())
    for part in parts if parts[1:] else parts[0].split("\n"):
        if _SCENE_BREAK.fullmatch(part.strip()):
            yield []
        elif part.strip():
            yield [line.strip() for line in part.split("\n")]


def emphasised(line: str, escape: Callable[[str], str], marks: Mapping[str, str]) -> str:
    """Emphasis is the only markup in a chapter. `marks` are by `em_open` and the like."""
    tokens = _EMPHASIS.parseInline(line)[0].children or ()
    return "".join(marks.get(token.type) or escape(token.content) for token in tokens)


def zipped(files: Mapping[str, str]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            # An EPUB is known by these bytes, at a fixed place.
            how = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(member, text, how)
    return content.getvalue()


def _line(text: str) -> str:
    return " ".join(visible(text).split())
