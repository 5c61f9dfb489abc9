"""A book as EPUB 3."""

from datetime import UTC, datetime
from html import escape
from uuid import NAMESPACE_OID, uuid5

from .edition import Edition, Printed, emphasised, paragraphs, zipped

_XML = '<?xml version="1.0" encoding="utf-8"?>\n'
_XHTML = "application/xhtml+xml"
_MARKS = {
    "em_open": "<em>",
    "em_close": "</em>",
    "strong_open": "<strong>",
    "strong_close": "</strong>",
}
_RIGHT_TO_LEFT = "ar", "fa", "he", "ur", "yi"
_CONTAINER = f"""\
{_XML}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles>
<rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/>
</rootfiles>
</container>
"""
# The face, the size and the colours are left to the reader.
_STYLE = """\
body { line-height: 1.5; }
h1 { margin: 3em 0 2em; font-size: 1.5em; font-weight: normal; text-align: center; }
h1 .label { display: block; margin-bottom: 0.6em; font-size: 0.6em; letter-spacing: 0.15em; }
p { margin: 0; text-indent: 1.4em; text-align: justify; hyphens: auto; orphans: 2; widows: 2; }
h1 + p, hr + p { text-indent: 0; }
hr { width: 20%; margin: 1.6em 40%; border: 0; border-top: 1px solid; opacity: 0.4; }
.front h1 { margin: 30% 0 1em; font-size: 2.2em; }
.front p { text-align: center; }
nav ol { padding: 0; list-style: none; }
nav li { margin: 0.5em 0; }
nav a { text-decoration: none; }
body:lang(zh), body:lang(ja) { line-height: 1.8; line-break: strict; }
p:lang(zh) { text-indent: 2em; }
p:lang(ja) { text-indent: 1em; }
p:lang(ko) { word-break: keep-all; }
em:lang(zh), em:lang(ja) {
  font-style: normal;
  -epub-text-emphasis-style: dot;
  text-emphasis-style: dot;
}
"""


def epub(edition: Edition) -> bytes:
    names = [f"chapter-{number}" for number in range(1, len(edition.chapters) + 1)]
    author = f"<p>{escape(edition.author)}</p>" * bool(edition.author)
    front = f'<section class="front"><h1>{escape(edition.title)}</h1>{author}</section>'
    links = "\n".join(
        f'<li><a href="{name}.xhtml">{escape(each.heading)}</a></li>'
        for name, each in zip(names, edition.chapters, strict=True)
    )
    nav = f'<nav epub:type="toc"><h1>{escape(edition.contents)}</h1>\n<ol>\n{links}\n</ol></nav>'
    pages = {"title": _page(edition, edition.title, front)}
    pages["contents"] = _page(edition, edition.contents, nav)
    for name, each in zip(names, edition.chapters, strict=True):
        pages[name] = _page(edition, each.heading, _chapter(each))
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": _CONTAINER,
        "book/package.opf": _package(edition, list(pages)),
        "book/style.css": _STYLE,
    }
    return zipped(files | {f"book/{name}.xhtml": page for name, page in pages.items()})


def _chapter(chapter: Printed) -> str:
    told = (
        "<br/>".join(emphasised(line, escape, _MARKS) for line in lines)
        for lines in paragraphs(chapter.text)
    )
    blocks = "\n".join(f"<p>{each}</p>" if each else "<hr/>" for each in told)
    heading = f'<h1><span class="label">{chapter.label}</span> {escape(chapter.title)}</h1>'
    return f'<section epub:type="chapter">\n{heading}\n{blocks}\n</section>'


def _direction(edition: Edition) -> str:
    return "rtl" if edition.language.lower().partition("-")[0] in _RIGHT_TO_LEFT else "ltr"


def _page(edition: Edition, title: str, body: str) -> str:
    return f"""\
{_XML}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"
 lang="{edition.language}" xml:lang="{edition.language}" dir="{_direction(edition)}">
<head><title>{escape(title)}</title><link rel="stylesheet" href="style.css"/></head>
<body>
{body}
</body>
</html>
"""


def _package(edition: Edition, pages: list[str]) -> str:
    modified = datetime.fromtimestamp(edition.published_at, UTC)
    creator = f"<dc:creator>{escape(edition.author)}</dc:creator>\n" * bool(edition.author)
    roles = {"contents": ' properties="nav"'}
    items = "\n".join(
        f'<item id="{name}" href="{name}.xhtml" media-type="{_XHTML}"{roles.get(name, "")}/>'
        for name in pages
    )
    spine = "\n".join(f'<itemref idref="{name}"/>' for name in pages)
    return f"""\
{_XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id"
 xml:lang="{edition.language}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">{uuid5(NAMESPACE_OID, edition.id).urn}</dc:identifier>
<dc:title>{escape(edition.title)}</dc:title>
{creator}<dc:language>{edition.language}</dc:language>
<meta property="dcterms:modified">{modified:%Y-%m-%dT%H:%M:%SZ}</meta>
</metadata>
<manifest>
<item id="style" href="style.css" media-type="text/css"/>
{items}
</manifest>
<spine page-progression-direction="{_direction(edition)}">
{spine}
</spine>
</package>
"""
