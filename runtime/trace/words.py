"""Phrases that the parts of a trace share."""

from collections.abc import Iterable

from ...spec.evaluate import Scope, holds
from ...spec.explaining import brief, why_not
from ...spec.paths import format_path
from ...spec.state import Change
from ...spec.world import World

# The parts of the state that are the engine's own bookkeeping.
_UNTOLD = ("fired", "counts", "draws", "woken")


def changed(changes: Iterable[Change]) -> list[str]:
    return [
        f"{format_path((*[c.part] * (c.part != 'variables'), *c.path))}:"
        f" {brief(c.old)} → {brief(c.new)}"
        for c in changes
        if c.part not in _UNTOLD
    ]


def listed(words: Iterable[str]) -> str:
    quoted = [f"`{word}`" for word in words]
    return ", ".join(quoted[:8]) + f" and {len(quoted) - 8:,} more" * (len(quoted) > 8)


def closed_book(world: World, id: str, scope: Scope) -> str:
    condition = world.books[id].condition
    because = f": {why_not(condition, scope)}" if condition and not holds(condition, scope) else ""
    return f"Its book `{id}` is closed{because}."
