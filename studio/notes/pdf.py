"""The paragraphs of a PDF, without its page numbers and running heads."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ...spec.loading.limits import refusal
from ...spec.problems import LoadError
from .chunking import Line, Paragraph, ends_sentence, size_of
from .tidying import MAX_CHARACTERS, tidy, too_long

_MOST_PAGES = 2000
# A hyphen that the typesetter added is drawn apart from its word.
_LOOSE_HYPHEN = re.compile(" ?\u2010 *$", re.MULTILINE)
_PAGE_NUMBER = re.compile(r"\W*(?:page |第 ?)?\d+(?: ?(?:/|of) ?\d+)?(?: ?[页頁])?\W*", re.I)


def is_pdf(name: str, data: bytes) -> bool:
    """Raises `LoadError` if only its name says so."""
    if data[:1024].lstrip(codecs.BOM_UTF8 + b" \r\n").startswith(b"%PDF-"):
        return True
    if name.lower().endswith(".pdf") and data:
        raise _damaged()
    return False


def paragraphs_of(data: bytes) -> tuple[list[Paragraph], list[int]]:
    """With the pages that have no text. Raises `LoadError`."""
    pages = _without_margins(_pages(data))
    if not any(pages):
        message = "This PDF has no text in it. Its pages seem to be scanned pictures."
        raise refusal("scanned", message, "Run text recognition (OCR) on it first.", "")
    lines = [Line(text, page=number) for number, page in enumerate(pages, 1) for text in page]
    return list(_gathered(lines)), [number for number, page in enumerate(pages, 1) if not page]


def _damaged() -> LoadError:
    return refusal("damaged", "This PDF is damaged or cut off.", "Save or download it again.", "")


def _pages(data: bytes) -> list[list[str]]:
    from pypdf import PdfReader, errors

    pages, size = list[list[str]](), 0
    try:
        reader = PdfReader(io.BytesIO(data))
        if len(reader.pages) > _MOST_PAGES:
            raise refusal("too-large", f"This PDF has over {_MOST_PAGES:,} pages.", "Split it.", "")
        for page in reader.pages:
            text = page.extract_text()
            if (size := size + len(text)) > MAX_CHARACTERS:
                raise too_long()
            pages.append([*filter(None, map(tidy, _LOOSE_HYPHEN.sub("-", text).splitlines()))])
    except (errors.FileNotDecryptedError, errors.DependencyError):
        hint = "Save or print a copy without the password."
        raise refusal("encrypted", "This PDF is encrypted.", hint, "") from None
    except LoadError:
        raise
    except Exception:
        # A broken file can make pypdf raise nearly anything.
        raise _damaged() from None
    if not pages:
        raise _damaged()
    return pages


def _without_margins(pages: list[list[str]]) -> list[list[str]]:
    def form(line: str) -> str:
        return re.sub(r"^\d+|\d+$", "#", line)

    edges = Counter(each for page in pages for each in {*map(form, (*page[:2], *page[-2:]))})

    def is_margin(line: str) -> bool:
        repeats = edges[form(line)] >= max(3, len(pages) * 0.6) and not ends_sentence(line)
        return repeats or bool(_PAGE_NUMBER.fullmatch(line))

    for page in pages:
        for end in (0, 0, -1, -1):
            if page and is_margin(page[end]):
                del page[end]
    return pages


def _gathered(lines: list[Line]) -> Iterator[Paragraph]:
    """A PDF marks no paragraphs. One ends where a line stops well short of the others."""
    widths = sorted(size_of(line.text) for line in lines)
    full, start = widths[len(widths) * 3 // 4], 0
    for at, (line, following) in enumerate(pairwise(lines), 1):
        short = size_of(line.text) < full * (0.8 if ends_sentence(line.text) else 0.5)
        if short and not following.text[0].islower() and line.text[-1] not in "-\xad,":
            yield Paragraph(lines[start:at])
            start = at
    yield Paragraph(lines[start:])
