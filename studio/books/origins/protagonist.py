"""In a book nobody is "you": the player becomes a character with a name."""

import re
from typing import Any

from ....runtime.canon.ledger import Amendment, Delta, relation
from ....runtime.canon.ledger.ledger import name_key
from ....spec.world import World
from ...notes.world import language_of
from ...worldmaking import plain
from ..plans import changed
from ..records import Lore

_NO_NAMES = {"you", "i", "me", "player", "user", "あなた", "私", "プレイヤー", "你", "我", "玩家"}
_STOCK = {"ja": "ハル", "ko": "하루", "zh": "阿远"}
_NAMING = {"name", "subject", "speaker", "place", "known_by", "listeners", "actors"}
_TOLD = {"value", "summary", "about", "title"}
_PLAYER = re.compile(r"\b[Tt]he (?:[Pp]layer|[Uu]ser)\b|\bPlayer\b|プレイヤー|玩家")


def language_in(world: World) -> str:
    texts = (each.text for each in (*world.greetings, *world.entries.values()))
    return world.language or language_of(world.name + "".join(text[:200] for text in texts))


class Protagonist:
    def __init__(self, world: World, played_as: str, wanted: str) -> None:
        names = (plain.name(each) for each in (wanted, played_as, world.player))
        stock = _STOCK.get(language_in(world)[:2].lower(), "Rowan")
        self.name = next((n for n in names if n and name_key(n) not in _NO_NAMES), stock)
        self._former = {name_key(played_as)} - _NO_NAMES
        self._played_as = played_as

    def note(self) -> Lore:
        """No rule turns the second person into the third, so the writer is told how to read it."""
        also = f' or "{self._played_as}"' * bool(self._former - {name_key(self.name)})
        text = f'Where the lore or the past says "you"{also}, it means {self.name}.'
        return Lore(name=self.name, text=text, keywords=(self.name,))

    def in_text(self, text: str) -> str:
        return _PLAYER.sub(lambda _: self.name, text)

    def in_delta(self, delta: Delta) -> Delta:
        return Delta.model_validate(self._within(delta.model_dump(), ""))

    def in_amendment(self, amendment: Amendment) -> Amendment:
        kind, _, key = amendment.target.partition(":")
        if kind != "entity":
            return amendment
        aliases = amendment.aliases and _names_only(amendment.aliases)
        target = f"entity:{name_key(self.name)}" if self._is(key) else amendment.target
        text = self.name if self._is(amendment.text) else amendment.text
        return changed(amendment, target=target, text=text, aliases=aliases)

    def _is(self, name: str) -> bool:
        return name_key(name) in _NO_NAMES or name_key(name) in self._former

    def _within(self, value: Any, key: str) -> Any:
        if isinstance(value, dict):
            names = relation(value.get("relation", "fact")).names
            return {
                k: self._within(item, "name" if k == "value" and names else k)
                for k, item in value.items()
            }
        if key == "aliases":
            return _names_only(value)
        if isinstance(value, tuple):
            return tuple(self._within(item, key) for item in value)
        if key in _NAMING and self._is(value):
            return self.name
        return self.in_text(value) if key in _TOLD else value


def _names_only(aliases: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in aliases if name_key(each) not in _NO_NAMES)
