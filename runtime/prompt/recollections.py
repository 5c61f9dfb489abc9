"""How much of a story's memory a prompt holds, and its wording."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from ..memory import Memory
from .briefing import block
from .budget import fitting
from .sections import Section

T = TypeVar("T")

_KEEP_TO = "These hold now. Do not contradict them, and do not list them:"
_EARLIER = "From earlier in the story, in case it matters now:"
_HIDDEN = "The player does not know these. Let one out only when the story earns it:"
# Facts and old messages change on every turn, so a server reads them anew each time.
_MOST_FACTS, _MOST_RECALLED = 400, 400
# For a block's tags and first line.
_FRAME = 32


def summary_room(room: int, spare: int) -> int:
    """The most tokens that summaries take of a prompt's room."""
    return min(room // 5, spare // 3)


def within(memory: Memory, room: int, spare: int) -> tuple[Memory, int]:
    """What fits its shares of the tokens that the entries have left spare, and what that takes.

    Half or more stays for the history. Of the summaries, the oldest go first.
    """
    share = summary_room(room, spare)
    summaries, spent = _first(
        reversed(memory.summaries), lambda each: each.text, share, gapless=True
    )
    share = min(room // 12, _MOST_FACTS, spare // 12)
    facts, on_facts = _first(memory.facts, str, share)
    share = min(room // 12, _MOST_RECALLED, spare // 12)
    messages, on_messages = _first(memory.messages, lambda each: each.text, share)
    kept = replace(memory, summaries=summaries[::-1], facts=facts, messages=messages)
    return kept, spent + on_facts + on_messages


def with_fewer_secrets(memory: Memory, room: int) -> Memory:
    """Secrets are always sent, so however many are in play, they keep to a share of the room."""
    return replace(memory, secrets=_first(memory.secrets, str, room // 5)[0])


def pinned(memory: Memory) -> Section:
    return Section("pins", "system", block("pinned-notes", *(pin.text for pin in memory.pins)))


def secrets(memory: Memory) -> Section:
    return Section("secrets", "user", _listed("secrets", _HIDDEN, memory.secrets))


def summarised(memory: Memory, first: int) -> Section:
    """`first` is the depth at which the history begins."""
    texts = (each.text for each in memory.summaries if each.depth < first)
    return Section("summary", "system", block("story-so-far", "\n\n".join(texts)))


def recalled(memory: Memory, first: int) -> list[Section]:
    old = sorted((each for each in memory.messages if each.depth < first), key=lambda m: m.depth)
    return [
        Section("recalled", "user", _listed("recalled", _EARLIER, (each.text for each in old))),
        Section("facts", "user", _listed("facts", _KEEP_TO, memory.facts)),
    ]


def _listed(tag: str, heading: str, texts: Iterable[str]) -> str:
    lines = [f"- {' '.join(text.split())}" for text in texts]
    return block(tag, heading, *lines) if lines else ""


def _first(
    items: Iterable[T], text: Callable[[T], str], budget: int, *, gapless: bool = False
) -> tuple[tuple[T, ...], int]:
    kept, spent = fitting(items, text, budget - _FRAME, gapless=gapless)
    return tuple(kept), spent + _FRAME if kept else 0
