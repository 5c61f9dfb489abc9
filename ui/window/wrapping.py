"""Where lines of text break."""

from collections.abc import Callable, Iterator

import regex

_UNSPACED = (
    r"\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\p{Emoji_Presentation}\u3000-\u30ff\uff00-\uffef"
)
# No line ends with the first of these, and none begins with the second.
_OPENING = r"\p{Ps}\p{Pi}"
_CLOSING = (
    r"\p{Pe}\p{Pf}、。，．・：；？！‼⁉％ー〜～々ゝゞヽヾ…‥―—!?,.:;%"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
)
_UNIT = regex.compile(
    rf"[{_OPENING}]*+"
    rf"(?:(?=[{_UNSPACED}])\X|(?:(?![{_UNSPACED} \n—-])\X)++-*|[—-]+)?"
    rf"(?:(?=[{_CLOSING}])\X)* *\n?"
)
_GRAPHEME = regex.compile(r"\X")

# The width of the text between two positions.
Measure = Callable[[int, int], float]


def graphemes(text: str) -> list[str]:
    return _GRAPHEME.findall(text)


def wrap(text: str, measure: Measure, width: float) -> list[tuple[int, int]]:
    """The start and end of each line. A line keeps its closing spaces, which may overhang."""
    lines, first, used = [], 0, 0.0
    for start, inked, end in _units(text, measure, width):
        if start > first and used + measure(start, inked) > width:
            lines.append((first, start))
            first, used = start, 0
        if text[end - 1] == "\n":
            lines.append((first, end - 1))
            first, used = end, 0
        else:
            used += measure(start, end)
    return [*lines, (first, len(text))]


def _units(text: str, measure: Measure, width: float) -> Iterator[tuple[int, int, int]]:
    """Each stretch that stays together: its start, the end of its ink, and its end."""
    for unit in _UNIT.finditer(text):
        start, end = unit.span()
        inked = start + len(unit[0].rstrip(" \n"))
        if inked - start > width or measure(start, inked) > width:
            for each in _GRAPHEME.finditer(text, start, inked):
                yield each.start(), each.end(), end if each.end() == inked else each.end()
        elif end > start:
            yield start, inked, end
