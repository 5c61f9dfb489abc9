"""Those who watch a story, and the numbered events that keep them in step with it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from ..spec.effects import Cue
from .engine import Engine
from .events import Aside, Event, Snapshot, Streamed, Update
from .shown import Role
from .view import Standing, View

_MOST_STEPS_SENT_AGAIN = 50


class Audience:
    def __init__(self, engine: Engine, source: str, standing: Standing) -> None:
        self._source = source
        self.standing = standing
        self._engine = engine
        self._watchers: dict[asyncio.Queue[Event], View] = {}
        self._number = 0
        # A rewrite that goes by depth shows recent steps differently as more follow them.
        rewrites = engine.world.rewrites.values()
        depths = (r.min_depth if r.max_depth is None else r.max_depth + 1 for r in rewrites)
        self._unsettled = min(max(depths, default=0), _MOST_STEPS_SENT_AGAIN)

    def __len__(self) -> int:
        return len(self._watchers)

    def join(self, role: Role) -> asyncio.Queue[Event]:
        """A queue that starts with a snapshot, and then gets all that follows."""
        queue: asyncio.Queue[Event] = asyncio.Queue()
        self._watchers[queue] = view = View(self._engine, role)
        line, status = self.standing.line, view.status(self.standing)
        world, steps = view.world(self._source, line.state), view.steps(line)
        queue.put_nowait(Snapshot(number=self._number, world=world, steps=steps, status=status))
        return queue

    def leave(self, queue: asyncio.Queue[Event]) -> None:
        del self._watchers[queue]

    def update(self, cues: Sequence[Cue] = (), **changed: Any) -> None:
        before, self.standing = self.standing, replace(self.standing, **changed)
        self._number += 1
        for queue, view in self._watchers.items():
            line = self.standing.line
            keep = line.shared_with(before.line)
            keep = keep if line is before.line else max(keep - self._unsettled, 0)
            update = Update(
                number=self._number,
                keep=keep,
                steps=view.steps(line, keep),
                status=view.status(self.standing),
                cues=[view.cue(cue) for cue in cues],
            )
            queue.put_nowait(update)

    def show_draft(self, text: str) -> None:
        draft = self.standing.draft
        if draft is None or text == draft.text:
            return
        self.standing = replace(self.standing, draft=draft.model_copy(update={"text": text}))
        if text.startswith(draft.text):
            self._send(Streamed, "append", text[len(draft.text) :])
        else:
            self._send(Streamed, "replace", text)

    def aside(self, kind: Literal["thinking", "remark"], text: str) -> None:
        self._send(Aside, kind, text)

    def _send(self, event: type[Streamed | Aside], kind: Any, text: str) -> None:
        self._number += 1
        for queue in self._watchers:
            queue.put_nowait(event(type=kind, number=self._number, text=text))
