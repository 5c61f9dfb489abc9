"""Text for a file that is taken away, so that whatever shows the file obeys none of it."""

import re

from ..spec.values import whole

# XML cannot hold the first, and a terminal obeys the second. Each shows as its picture, or U+FFFD.
_CONTROLS = {n: 0x2400 + n for n in range(32) if chr(n) not in "\t\n"}
_CONTROLS |= dict.fromkeys([*range(0x7F, 0xA0), 0xFFFE, 0xFFFF], 0xFFFD)
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=\d)[.)](?= )")
# What opens HTML, a link or a picture, and the backslashes that may already keep it from that.
_OPENS_MARKUP = re.compile(r"(?<!\\)(\\*+)([<\[])")


def visible(text: str) -> str:
    return re.sub("\r\n?|[\x85\u2028\u2029]", "\n", whole(text)).translate(_CONTROLS)


def escaped(text: str) -> str:
    """One line of Markdown that reads as the text does."""
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", visible(text)))


def defused(markdown: str) -> str:
    """Emphasis and the like stay, and nothing can load or run."""
    return _OPENS_MARKUP.sub(
        lambda m: m[0] if len(m[1]) % 2 else f"{m[1]}\\{m[2]}", visible(markdown)
    )
