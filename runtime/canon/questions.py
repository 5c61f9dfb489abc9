"""Laying out a question to a model, and fitting its parts into so many tokens."""

from collections.abc import Iterable, Mapping

from ..prompt.briefing import block
from ..prompt.budget import fitting
from ..prompt.tokens import count_tokens


def tagged(parts: Mapping[str, str]) -> str:
    return "\n\n".join(block(tag, text) for tag, text in parts.items() if text)


def within(lines: Iterable[str], tokens: int) -> list[str]:
    return fitting(lines, str, tokens, gapless=True)[0]


def start_of(text: str, tokens: int) -> str:
    while (excess := count_tokens(text) / max(tokens, 1)) > 1:
        text = text[: max(int(len(text) / excess) - 1, 0)]
    return text


def end_of(text: str, tokens: int) -> str:
    return start_of(text[::-1], tokens)[::-1]
