"""Taking the code fence, and the talk around it, off a file that a chat assistant wrote.

Empty lines stand in for what was above, so every line keeps its number.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .limits import refusal

_FENCE = re.compile(r"^(`{3,}+|~{3,}+)([^`\n]*+)$", re.M)
_TOP_KEY = re.compile(r"^[a-z_]+:", re.M)
_DATA = ("yaml", "yml", "json", "jsonc", "json5", "jsonl", "ndjson")
_PROSE = ("markdown", "md", "text", "txt", "plaintext")
_MOST_TALK = 400


class _Block(NamedTuple):
    language: str
    # Where its fence begins, its content begins and ends, and its fence ends.
    opens: int
    start: int
    end: int
    closes: int


def unfenced_data(text: str, file: str) -> str:
    """For YAML and JSON. Raises `LoadError` if several blocks could be the file."""
    if not (blocks := list(_blocks(text))):
        return text
    edges = [0, *(at for block in blocks for at in (block.opens, block.closes)), len(text)]
    talk = "\n".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    labelled = [block for block in blocks if block.language in _DATA]
    if _TOP_KEY.search(talk) and not labelled:
        return text
    first, *others = labelled or blocks
    if others or len(_TOP_KEY.findall(talk)) > 1:
        at = others[0].opens if others else first.opens
        message = "A code fence starts here, and part of the file may be outside it."
        hint = "Keep what belongs in this file, and delete the fences and the rest."
        raise refusal("bad-yaml", message, hint, file, text.count("\n", 0, at) + 1)
    return _inside(text, first)


def unfenced_prose(text: str) -> str:
    """For Markdown and plain text, which may have fences of their own: in doubt, all is kept."""
    if not (fences := _fences(text)) or len(fences) % 2 or fences[-1][2].strip():
        return text
    block = _block(fences[0], fences[-1].start(), fences[-1].end())
    above, below = text[: block.opens].strip(), text[block.closes :].strip()
    inner = text[block.start : block.end].lstrip()
    is_talk = not any(
        len(part) > _MOST_TALK or re.search(r"^(#|---)", part, re.M) for part in (above, below)
    )
    is_file = block.language in _PROSE or inner.startswith("---\n")
    is_all = not (above or below or block.language) and len(fences) == 2
    # A fence inside this one has a language, or is shorter. Otherwise these are separate blocks.
    is_one = len(fences) == 2 or fences[1][2].strip() or len(fences[1][1]) < len(fences[0][1])
    return _inside(text, block) if is_all or (is_talk and is_file and is_one) else text


def _fences(text: str) -> list[re.Match[str]]:
    return list(_FENCE.finditer(text)) if "```" in text or "~~~" in text else []


def _blocks(text: str) -> Iterator[_Block]:
    opening = None
    for fence in _fences(text):
        if opening is None:
            opening = fence
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            yield _block(opening, fence.start(), fence.end())
            opening = None
    # An answer may be cut off before its fence closes. One that closes nothing holds nothing.
    if opening and text[opening.end() :].strip():
        yield _block(opening, len(text), len(text))


def _block(opening: re.Match[str], end: int, closes: int) -> _Block:
    language = re.split(r"\W", opening[2].strip().lower(), maxsplit=1)[0]
    return _Block(language, opening.start(), opening.end() + 1, end, closes)


def _inside(text: str, block: _Block) -> str:
    return "\n" * text.count("\n", 0, block.start) + text[block.start : block.end]
