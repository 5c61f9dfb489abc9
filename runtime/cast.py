"""What macros can name besides the state: who is in the story, the clock, and entries."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime

from ..spec.macros import CLOCK_MACROS, ENTRY
from ..spec.world import World
from .steps import Persona


def cast_of(
    world: World, persona: Persona, now: Callable[[], datetime] = datetime.now
) -> Mapping[str, str]:
    return _Cast(world, persona, now)


class _Cast(Mapping[str, str]):
    """It lasts as long as a story is open, so it reads the clock when it is asked."""

    def __init__(self, world: World, persona: Persona, now: Callable[[], datetime]) -> None:
        self._now = now
        self._texts = {
            "user": persona.name or world.player,
            "char": world.character,
            "persona": persona.description,
            "persona_name": persona.name,
        } | {ENTRY + id: entry.text for id, entry in world.entries.items()}

    def __getitem__(self, name: str) -> str:
        return CLOCK_MACROS[name](self._now()) if name in CLOCK_MACROS else self._texts[name]

    def __iter__(self) -> Iterator[str]:
        yield from CLOCK_MACROS
        yield from self._texts

    def __len__(self) -> int:
        return len(CLOCK_MACROS) + len(self._texts)
