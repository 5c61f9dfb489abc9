"""What a world's HTML says, for the screens and exports that cannot draw it."""

import re
from contextlib import suppress
from html.parser import HTMLParser

_BLOCK = re.compile(r"p|div|br|hr|li|tr|h\d|summary|section|blockquote")
# These mark letters, maybe inside a word. Others, such as a <span>, are often set apart by a style.
_EMPHASIS = {"b", "i", "u", "s", "em", "strong", "sub", "sup"}


def text_in(html: str) -> str:
    """A line for each block, without scripts and styles."""
    reader = _Reader()
    # The parser asserts on some declarations that browsers pass over.
    with suppress(AssertionError):
        reader.feed(html)
        reader.close()
    lines = (" ".join(line.split()) for line in "".join(reader.parts).split("\n"))
    return "\n".join(filter(None, lines))


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.parts.append("\n" if _BLOCK.fullmatch(tag) else "" if tag in _EMPHASIS else " ")

    def handle_endtag(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in ("script", "style"):
            self.parts.append(data)
