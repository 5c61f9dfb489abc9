"""The HTML of a greeting, as Markdown."""

import re
from collections.abc import Callable
from html import unescape
from html.parser import HTMLParser

_MARKS = {
    **dict.fromkeys(("b", "strong"), "**"),
    **dict.fromkeys(("i", "em"), "*"),
    **dict.fromkeys(("s", "del", "strike"), "~~"),
    "code": "`",
}
_OPENINGS = {
    "br": "\n",
    "hr": "\n\n---\n\n",
    "li": "\n- ",
    "blockquote": "\n\n> ",
    "q": "“",
    **{f"h{level}": f"\n\n{'#' * level} " for level in range(1, 7)},
}
_CLOSINGS = {"br": "\n", "hr": "", "li": "", "q": "”", "td": " ", "th": " ", "tr": "\n"}
_SIMPLE = {*_MARKS, *_OPENINGS, "p", "div", "span", "ul", "ol", "a", "img", "html", "body"}
_BLOCKS = {
    *("p", "div", "ul", "ol", "center", "details", "summary", "table", "section", "article"),
    *("header", "footer", "figure", "figcaption", "pre", "blockquote", "aside", "marquee"),
    *(f"h{level}" for level in range(1, 7)),
}
# Any other tag, such as <status>, is the author's own notation and stays.
_KNOWN = {
    *_SIMPLE,
    *_BLOCKS,
    *("u", "font", "small", "big", "sub", "sup", "mark", "td", "th", "tr", "tbody", "thead"),
    *("audio", "video", "source", "iframe", "button", "input", "label", "link", "meta", "head"),
    *("style", "script", "svg", "ruby", "rt"),
}
_TAG = re.compile(
    rf"<(/?)({'|'.join(_KNOWN)})((?:\s(?:[^<>\"']|\"[^\"<]*\"|'[^'<]*')*)?)/?>", re.IGNORECASE
)
_CODE = re.compile(r"(```.*?(?:```|\Z)|`[^`\n]+`)", re.DOTALL)
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(style|script|svg)[\s>].*?(?:</\1\s*>|\Z)|<!doctype html>",
    re.DOTALL | re.IGNORECASE,
)
_IMAGE = re.compile(r"!\[([^\[\]\n]*)\]\(((?:embedd?ed://|__asset:|data:|ccdefault:)[^()\s]*)\)")
_RISU_IMAGE = re.compile(r"\{\{(?:img|image|asset|emotion)::([^{}]+)\}\}", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")


def has_html(text: str) -> bool:
    return _TAG.search(text) is not None


class Markdown:
    """`source` finds a picture by its address or its name, and gives "" if there is none."""

    def __init__(self, html: str, source: Callable[[str], str]) -> None:
        self._source = source
        # What had no Markdown, by name.
        self.lost: set[str] = set()
        pieces = _CODE.split(html)
        pieces[::2] = map(self._prose, pieces[::2])
        self.text = "".join(pieces)
        if self.text != html:
            self.text = self.text.strip()

    def _prose(self, text: str) -> str:
        text = _IMAGE.sub(lambda found: self._image(found[1], found[2]), text)
        text = _RISU_IMAGE.sub(lambda found: self._image(found[1], found[1]), text)
        if not (has_html(text) or _UNSEEN.search(text)):
            return text
        self.lost.update(f"<{tag.lower()}>" if tag else "comments" for tag in _UNSEEN.findall(text))
        pieces = _TAG.split(_UNSEEN.sub("", text))
        written = [_words(pieces[0])]
        opened: dict[str, tuple[int, str]] = {}
        for closing, name, attributes, after in zip(*[iter(pieces[1:])] * 4, strict=True):
            name = name.lower()
            if not closing:
                read = _attributes(attributes)
                written.append(self._opening(name, read))
                opened[name] = len(written), read.get("href", "")
            elif name in opened and (name in _MARKS or name == "a"):
                start, address = opened.pop(name)
                inside = _marked("".join(written[start:]), name, address)
                written[start:] = [inside, *[""] * (len(written) - start - 1)]
            else:
                written.append(_CLOSINGS.get(name, "\n\n" * (name in _BLOCKS)))
            # A break that is written both ways is one break.
            written.append(_words(after.removeprefix("\n") if name == "br" else after))
        # HTML's indents would be Markdown's code.
        lines = "\n".join(line.strip(" \t") for line in "".join(written).split("\n"))
        start = " " * text.startswith(" ")
        return start + re.sub(r"\n{3,}", "\n\n", lines) + " " * text.endswith(" ")

    def _opening(self, name: str, attributes: dict[str, str]) -> str:
        if name == "img":
            return self._image(attributes.get("alt", ""), attributes.get("src", ""))
        if name not in _SIMPLE:
            self.lost.add(f"<{name}>")
        elif attributes.keys() - {"href", "target", "rel"}:
            self.lost.add("styles")
        return _OPENINGS.get(name, "\n\n" * (name in _BLOCKS))

    def _image(self, alt: str, address: str) -> str:
        if not (source := self._source(address.strip())):
            self.lost.add("a picture")
            return ""
        alt = re.sub(r"[\[\]\n]", " ", alt)
        return f"![{alt}]({_address(source)})"


def _words(text: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)


def _address(address: str) -> str:
    return address.replace(" ", "%20").replace("(", "%28").replace(")", "%29")


def _marked(text: str, name: str, address: str) -> str:
    """Markdown's marks must touch their words, and cannot span paragraphs."""
    if name == "a" and not address.startswith(("http://", "https://")):
        return text
    before, after = ("[", f"]({_address(address)})") if name == "a" else (_MARKS[name],) * 2
    return re.sub(r"\S(?:.*\S)?", lambda line: before + line[0] + after, text)


def _attributes(written: str) -> dict[str, str]:
    found: dict[str, str] = {}

    class Parser(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            found.update((name, value or "") for name, value in attrs)

    if written.strip():
        Parser().feed(f"<a{written}>")
    return found
