"""A world's texts as one prompt has them: macros expanded, and rewrites applied."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from ...spec.effects import Refusal
from ...spec.evaluate import Scope
from ...spec.lore import Entry
from ...spec.macros import MOST_BROUGHT, Expansion
from ...spec.rewriting import Of, rewrite
from ...spec.state import State
from ...spec.values import BadValueError, Value
from ...spec.world import World

# A world with thousands of slow patterns must not fill its story with them.
_MOST_REFUSED = 10


class Sent(NamedTuple):
    """An entry, its text as the narrator reads it, and more words that only wake others."""

    id: str
    entry: Entry
    text: str
    hidden_keys: str = ""


class Wording:
    def __init__(self, world: World, state: State, cast: Mapping[str, str]) -> None:
        self.world = world
        self.state = state
        # What macros can name in this prompt alone.
        self.names: dict[str, str] = {}
        self._cast: Mapping[str, str] = ChainMap[str, Any](self.names, cast)  # type: ignore[arg-type]
        self.memory = dict(state.memory)
        self.refused: list[Refusal] = []
        # One allowance for all its texts, each of which is expanded a few times.
        self._left = 4 * MOST_BROUGHT
        # A rewrite may run any number of times, so what its macros set is not kept.
        self._in_rewrite = cache(
            lambda macro: self._run("rewrite", macro, state.scope("rewrite"))[0]
        )

    def start_over(self) -> None:
        """Forget what macros have set, in texts that were only being tried for size."""
        self.memory = dict(self.state.memory)

    def expand(
        self, purpose: str, text: str, choice: Value = None, quote: Callable[[str], str] = str
    ) -> str:
        return self._expand(purpose, text, choice, quote)[0]

    def entry(self, id: str) -> Sent:
        entry = self.world.entries[id]
        text, hidden_keys = self._expand(id, entry.text)
        return Sent(id, entry, self.rewrite(text, "entries", entry.depth or 0).strip(), hidden_keys)

    def rewrite(self, text: str, of: Of, depth: int) -> str:
        if not (text and self.world.rewrites):
            return text
        return rewrite(self.world, text, of, "prompt", depth, self._in_rewrite, self.on_slow)

    def on_slow(self, error: BadValueError) -> None:
        self._refuse(Refusal("A search", "slow-pattern", str(error)))

    def _expand(
        self, purpose: str, text: str, choice: Value = None, quote: Callable[[str], str] = str
    ) -> tuple[str, str]:
        if "{{" not in text:
            return text.strip(), ""
        scope = replace(self.state.scope(purpose), choice=choice, memory=self.memory)
        text, hidden_keys = self._run(purpose, text, scope, quote)
        return text.strip(), hidden_keys

    def _run(
        self, purpose: str, text: str, scope: Scope, quote: Callable[[str], str] = str
    ) -> tuple[str, str]:
        allowed = min(self._left, MOST_BROUGHT)
        expansion = Expansion(scope, self._cast, allowed)
        text = expansion.of(text, quote)
        self._left -= allowed - max(expansion.left, 0)
        if reason := expansion.cut_because:
            self._refuse(Refusal(f"A macro in '{purpose}'", "too-large", reason))
        return text, "\n".join(expansion.hidden_keys)

    def _refuse(self, refusal: Refusal) -> None:
        if len(self.refused) < _MOST_REFUSED and refusal not in self.refused:
            self.refused.append(refusal)
