"""From a file of notes, or pasted text, to a source with its chunks."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...spec.keywords import fold
from ...spec.loading.limits import refusal
from ...spec.loading.text import decode_prose, encoding_of
from ...spec.problems import LoadError
from ...spec.values import whole
from . import pdf
from .chunking import Line, Paragraph, chunks_of
from .records import Added
from .tidying import MAX_CHARACTERS, tidy, too_long

# The older encodings. They cannot be told apart for sure, so the creator says which it is.
Encoding = Literal["cp1252", "cp932", "euc_jp", "gb18030", "cp950", "cp949", "cp1251", "cp1250"]
MAX_FILE_BYTES = 50 * 2**20

_LONGEST_NAME = 120
# Word processors change these as one types.
_EVENED = str.maketrans("“”‘–—", '""\'--', " ")
_OTHER_FILES = (b"PK\3\4", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?\n)---[ \t]*$", re.DOTALL | re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]+)\]\]")
# An indented paragraph is prose, and so is whatever looks like HTML or a link's definition.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "maxNesting": 40}).enable("table")
_MARKDOWN.disable(["code", "reference"])


def read_source(name: str, data: bytes, encoding: Encoding | None = None) -> Added:
    """Raises `LoadError`."""
    blank: list[int] = []
    if pdf.is_pdf(name, data):
        paragraphs, blank = pdf.paragraphs_of(data)
    else:
        paragraphs = list(_paragraphs_of(decoded(data, encoding)))
    if not (chunks := chunks_of(paragraphs)):
        raise refusal("no-text", "There is no text in it.", "", "")
    words = "".join(fold("".join((*each.headings, each.text))) for each in chunks)
    digest = hashlib.sha256(words.translate(_EVENED).encode()).hexdigest()[:16]
    return Added(
        digest=digest,
        name=(tidy(name) or (*chunks[0].headings, chunks[0].text[:40])[0])[:_LONGEST_NAME],
        chunks=tuple(c.model_copy(update={"id": f"{digest}:{n}"}) for n, c in enumerate(chunks)),
        blank_pages=tuple(blank),
    )


def decoded(data: bytes, encoding: Encoding | None) -> str:
    glimpse = data[:4096].decode(encoding_of(data), "replace")
    odd = sum(unicodedata.category(c) in ("Cc", "Cn", "Co") and not c.isspace() for c in glimpse)
    if data.startswith(_OTHER_FILES) or odd > 2 + len(glimpse) / 50 or _WEB_PAGE.match(glimpse):
        message = "This is not Markdown, plain text or a PDF."
        raise refusal("not-notes", message, "Export it as one of those, or paste its text.", "")
    if len(data) > 4 * MAX_CHARACTERS:
        raise too_long()
    try:
        text = decode_prose(data, "", encoding)
    except LoadError as error:
        hint = "Choose its own, or save it as UTF-8."
        raise LoadError([replace(error.problems[0], hint=hint)]) from None
    if len(text) > MAX_CHARACTERS:
        raise too_long()
    return whole(text)


def _paragraphs_of(text: str) -> Iterator[Paragraph]:
    text = _WIKI_LINK.sub(r"\1", _FRONT_MATTER.sub(r"\n\1", text))
    tokens = _MARKDOWN.parse(text)
    above: list[tuple[str, str]] = []
    columns, cells, number = list[str](), list[str](), 1
    # A heading with nothing under it is a line of an outline.
    bare: Paragraph | None = None
    for opening, token in zip((None, *tokens), tokens, strict=False):
        tag, number = opening.tag if opening else "", token.map[0] + 1 if token.map else number
        headings, lines = tuple(title for _, title in above), list[Line]()
        if token.type == "fence":
            lines = _numbered(token.content, number + 1)
        elif token.type == "thead_open":
            columns = []
        elif token.type == "inline" and tag in ("th", "td"):
            (columns if tag == "th" else cells).append(tidy(_plain(token)))
        elif token.type == "tr_close" and cells:
            row = "; ".join(f"{k}: {v}" for k, v in zip(columns, cells, strict=False) if v)
            lines, cells = _numbered(row, number), []
        elif token.type == "inline" and re.fullmatch(r"h\d", tag):
            if bare and above[-1][0] >= tag:
                yield bare
            above = [each for each in above if each[0] < tag]
            title = tidy(_plain(token))
            bare = Paragraph(_numbered(title, number), tuple(name for _, name in above))
            above.append((tag, title[:_LONGEST_NAME]))
            # What is typed above a line of dashes may be a whole paragraph.
            lines = _numbered(title, number) if len(title) > _LONGEST_NAME else []
        elif token.type == "inline":
            lines = _numbered(_plain(token), number)
        if lines:
            bare = None
            yield Paragraph(lines, headings)
    if bare:
        yield bare


def _plain(inline: Token) -> str:
    breaks = {"softbreak": "\n", "hardbreak": "\n"}
    return "".join(breaks.get(each.type, each.content) for each in inline.children or ())


def _numbered(text: str, first: int) -> list[Line]:
    lines = enumerate(map(tidy, text.split("\n")), first)
    return [Line(words, number) for number, words in lines if words]
