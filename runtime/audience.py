"""Those who watch a story, and the numbered events that keep them in step with it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from ..spec.effects import Cue
from ..spec.world import World
from .engine import Engine
from .events import Aside, Event, Snapshot, Streamed, Update
from .line import Line
from .rewording import revisions
from .shown import Role
from .view import Standing, View

_MOST_STEPS_SENT_AGAIN = 50
# A snapshot has this many greetings, turns and actions, unless writes and timers crowd them out.
RECENT = 50
_MOST_RECENT_STEPS = 1000


class Audience:
    def __init__(self, engine: Engine, source: str, standing: Standing) -> None:
        self._source = source
        self._standing = standing
        # The draft's text while it is ahead of `_standing`, which is dear to copy for each word.
        self._drafted: str | None = None
        self._engine = engine
        self._watchers: dict[asyncio.Queue[Event], View] = {}
        self._number = 0
        self._unsettled = _unsettled(engine.world)

    def __len__(self) -> int:
        return len(self._watchers)

    @property
    def standing(self) -> Standing:
        if self._drafted is not None and (draft := self._standing.draft):
            draft = draft.model_copy(update={"text": self._drafted})
            self._standing, self._drafted = self._standing._replace(draft=draft), None
        return self._standing

    def join(self, role: Role, hosting: bool = True) -> asyncio.Queue[Event]:
        """A queue that starts with a snapshot, and then gets all that follows."""
        queue: asyncio.Queue[Event] = asyncio.Queue()
        view = View(self._engine, role, hosting)
        queue.put_nowait(self._snapshot(view))
        self._watchers[queue] = view
        return queue

    def start_over(self, engine: Engine, **changed: Any) -> None:
        """For a change that an update cannot tell: of the player's name, or of the world."""
        self._engine, self._unsettled = engine, _unsettled(engine.world)
        self._standing = self.standing._replace(**changed)
        self._number += 1
        for queue, view in self._watchers.items():
            self._watchers[queue] = view = replace(view, engine=engine)
            queue.put_nowait(self._snapshot(view))

    def leave(self, queue: asyncio.Queue[Event]) -> None:
        del self._watchers[queue]

    def update(self, cues: Sequence[Cue] = (), **changed: Any) -> None:
        before, self._standing = self.standing, self.standing._replace(**changed)
        self._number += 1
        if not self._watchers:
            return
        line = self.standing.line
        news = self._news(before.line, line)
        for queue, view in self._watchers.items():
            # The invited were not sent the words that a rewording hid.
            anew = not view.hosting and _takes_back_rewording(before.line, line)
            keep, first = (0, _recent(line)) if anew else news
            update = Update(
                number=self._number,
                keep=keep,
                steps=view.steps(line, first),
                status=view.status(self.standing),
                cues=[view.cue(cue) for cue in cues],
            )
            queue.put_nowait(update)

    def show_draft(self, text: str) -> None:
        if (draft := self._standing.draft) is None:
            return
        shown = draft.text if self._drafted is None else self._drafted
        if text == shown:
            return
        self._drafted = text
        if text.startswith(shown):
            self._send(Streamed, "append", text[len(shown) :])
        else:
            self._send(Streamed, "replace", text)

    def aside(self, kind: Literal["thinking", "remark"], text: str) -> None:
        self._send(Aside, kind, text)

    def _snapshot(self, view: View) -> Snapshot:
        line, status = self.standing.line, view.status(self.standing)
        world, steps = view.world(self._source, line.state), view.steps(line, _recent(line))
        return Snapshot(number=self._number, world=world, steps=steps, status=status)

    def _news(self, before: Line, line: Line) -> tuple[int, int]:
        """How many steps still stand, and the first to send so that all have the recent ones."""
        if line is before:
            return len(line), len(line)
        keep, recent = max(line.shared_with(before) - self._unsettled, 0), _recent(line)
        first = recent if recent < _recent(before) else max(keep, recent)
        return min(keep, first), first

    def _send(self, event: type[Streamed | Aside], kind: Any, text: str) -> None:
        self._number += 1
        for queue in self._watchers:
            queue.put_nowait(event(type=kind, number=self._number, text=text))


def _takes_back_rewording(before: Line, line: Line) -> bool:
    return bool(revisions(before.since(line.shared_with(before))))


def _unsettled(world: World) -> int:
    """A rewrite that goes by depth shows recent steps differently as more follow them."""
    rewrites = world.rewrites.values()
    depths = (r.min_depth if r.max_depth is None else r.max_depth + 1 for r in rewrites)
    return min(max(depths, default=0), _MOST_STEPS_SENT_AGAIN)


def _recent(line: Line) -> int:
    """The depth at which a snapshot's steps begin."""
    wanted = RECENT
    for shorter in line.back():
        wanted -= shorter.head.kind != "other"
        if not wanted or len(line) - shorter.head.depth == _MOST_RECENT_STEPS:
            return shorter.head.depth
    return 0
