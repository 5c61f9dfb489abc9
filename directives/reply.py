"""The streaming parser: hidden blocks go, then directives, and the prose closes up behind them."""

from dataclasses import dataclass

from ..spec.effects import Effect
from ..spec.world import World
from .blocks import Blocks
from .brackets import Brackets
from .prose import GAP, Prose


@dataclass(frozen=True, slots=True)
class Reply:
    """The clean prose, and the effects in reading order."""

    text: str
    effects: tuple[Effect, ...]


class ReplyParser:
    """Reads one reply as it arrives. However it is cut into chunks, the result is the same."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._blocks = Blocks()
        self._begin()

    def feed(self, chunk: str) -> str:
        """All the prose so far. It only grows, unless a lone `</think>` shows it was reasoning."""
        text, begins_again = self._blocks.feed(chunk.replace(GAP, "").replace("\r", ""))
        if begins_again:
            self._begin()
        return self._prose.feed(self._brackets.feed(text))

    def finish(self) -> Reply:
        self._prose.feed(self._brackets.feed(self._blocks.finish(), last=True))
        return Reply(self._prose.finish(), tuple(self._brackets.effects))

    def _begin(self) -> None:
        self._brackets = Brackets(self._world)
        self._prose = Prose()


def parse_reply(raw: str, world: World) -> Reply:
    parser = ReplyParser(world)
    parser.feed(raw)
    return parser.finish()
