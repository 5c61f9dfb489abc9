"""The streaming parser: hidden blocks go, then directives, and the prose closes up behind them."""

import re
from dataclasses import dataclass, replace

from ..spec.effects import Effect, Stage, Write
from ..spec.world import World
from .blocks import Blocks
from .captures import Veil, captured_tags, run_captures
from .data import Data
from .footer import Footer
from .forms import Forms
from .heads import Heads
from .prose import GAP, Prose
from .structured import Structured

# What any stage looks for in the middle of a line.
_MARK = re.compile(f"[<\\[【［`\n\r{GAP}]")
_MOST_PUT_OFF = 2000


@dataclass(frozen=True, slots=True)
class Reply:
    """The clean prose, and the effects in reading order. Those of captures come last."""

    text: str
    effects: tuple[Effect, ...]


class ReplyParser:
    """Reads one reply as it arrives. However it is cut into chunks, the result is the same."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._blocks = Blocks(spared=captured_tags(world))
        self._veiled = [c.tag for c in world.captures.values() if c.enabled and c.hide and c.tag]
        # Most chunks are plain words in the middle of a line. They are shown at once, and go
        # through the stages together, with the next chunk that needs it.
        self._is_passing, self._put_off = False, ""
        self._begin()

    def feed(self, chunk: str) -> str:
        """All the prose so far. What a lone `</think>` or a capture's pattern takes goes later."""
        self._put_off += chunk
        if self._is_passing and len(self._put_off) < _MOST_PUT_OFF and not _MARK.search(chunk):
            return self._prose.preview(self._put_off)
        shown = prose = self._prose_so_far()
        stages = [self._blocks, self._prose]
        if self._world.settings.directives:
            shown = self._footer.feed(prose)
            stages += self._structured, self._forms
        if self._veiled:
            fresh, self._seen = shown[self._seen :], max(self._seen, len(shown))
            return self._veiled_prose.feed(self._veil.feed(fresh))
        self._is_passing = len(shown) == len(prose) and all(each.is_passing for each in stages)
        return shown

    def finish(self) -> Reply:
        if self._put_off:
            self._prose_so_far()
        self._take_directives(self._blocks.finish(), last=True)
        gapped = "".join(self._gapped)
        listed = [_placed(effect, len(gapped)) for effect in self._structured.effects]
        # A structured reply may say in its prose what it also lists.
        paths = {effect.path for effect in listed if isinstance(effect, Write)}
        said = [e for e in self._forms.effects if not (isinstance(e, Write) and e.path in paths)]
        text, effects = _close_up(gapped, said + listed)
        if self._world.settings.directives:
            text, writes = Footer(self._world).finish(text)
            effects += writes
        captured, gapped = run_captures(self._world, text)
        if gapped != text:
            text, effects = _close_up(gapped, effects)
        within = (_placed(e, min(e.at, len(text))) if isinstance(e, Stage) else e for e in effects)
        return Reply(text, (*within, *captured))

    def _begin(self) -> None:
        heads = Heads(self._world)
        self._structured = Structured(Data(self._world, heads))
        self._forms = Forms(self._world, heads)
        self._gapped: list[str] = []
        # These only make the provisional text.
        self._prose, self._footer = Prose(), Footer(self._world)
        self._veil, self._veiled_prose, self._seen = Veil(self._veiled), Prose(), 0

    def _prose_so_far(self) -> str:
        chunk, self._put_off = self._put_off.replace(GAP, "").replace("\r", ""), ""
        text, begins_again = self._blocks.feed(chunk)
        if begins_again:
            self._begin()
        return self._prose.feed(self._take_directives(text))

    def _take_directives(self, text: str, last: bool = False) -> str:
        if self._world.settings.directives:
            text = self._forms.feed(self._structured.feed(text, last), last)
        self._gapped.append(text)
        return text


def parse_reply(raw: str, world: World) -> Reply:
    parser = ReplyParser(world)
    parser.feed(raw)
    return parser.finish()


def _close_up(gapped: str, effects: list[Effect]) -> tuple[str, list[Effect]]:
    """The prose without its gaps, and each stage direction at its place in that."""
    prose, places, at = Prose(), dict[int, int](), 0
    for place in sorted({effect.at for effect in effects if isinstance(effect, Stage)}):
        places[place], at = len(prose.feed(gapped[at:place])), place
    prose.feed(gapped[at:])
    return prose.finish(), [
        _placed(e, places[e.at]) if isinstance(e, Stage) else e for e in effects
    ]


def _placed(effect: Effect, at: int) -> Effect:
    return replace(effect, at=at) if isinstance(effect, Stage) else effect
