"""Which of a world's entries go into a prompt."""

from collections.abc import Callable
from typing import NamedTuple

from ...spec.evaluate import holds
from ...spec.keywords import Keyword, Matcher
from ...spec.lore import Entry
from ...spec.state import State
from ...spec.world import World
from .tokens import count_tokens


class Sent(NamedTuple):
    """An entry, and its text with the macros expanded."""

    entry: Entry
    text: str


class Lore:
    def __init__(self, world: World, expand: Callable[[str, str, State], str]) -> None:
        self._entries = entries = world.entries
        self._expand = expand
        self._order = {id: position for position, id in enumerate(entries)}
        self._always = [id for id, entry in entries.items() if not entry.triggered]
        self._on_condition = {id for id, e in entries.items() if e.triggered and not e.keywords}
        self._matcher = Matcher(
            (Keyword.read(keyword, entry.whole_words), id)
            for id, entry in entries.items()
            for keyword in entry.keywords
        )

    def always(self, state: State) -> list[Sent]:
        return [sent for id in self._always if (sent := self._sent(id, state))]

    def triggered(self, state: State, recent: str, budget: int) -> list[Sent]:
        """As many as fit, the highest priority first; they are sent in the world's own order."""
        woken = self._matcher.find(recent) | self._on_condition
        kept: dict[int, Sent] = {}
        for id in sorted(woken, key=lambda id: (-self._entries[id].priority, self._order[id])):
            sent = self._sent(id, state)
            if sent and (cost := count_tokens(sent.text)) <= budget:
                budget -= cost
                kept[self._order[id]] = sent
        return [kept[position] for position in sorted(kept)]

    def _sent(self, id: str, state: State) -> Sent | None:
        entry = self._entries[id]
        if not state.enabled.get(f"entries.{id}", entry.enabled):
            return None
        if entry.condition and not holds(entry.condition, state.scope(id)):
            return None
        text = self._expand(id, entry.text, state)
        return Sent(entry, text) if text else None
