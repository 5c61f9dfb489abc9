"""The story's side of the window. It runs asyncio in a thread, and sends its news by a queue."""

import asyncio
import queue
import threading
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...runtime.errors import RefusedError, StoreError
from ...runtime.events import Event, StepView
from ...runtime.models import ModelError
from ...runtime.models.chosen import ChosenModels
from ...runtime.models.roles import Lineup, ModelRole, only
from ...runtime.models.status import ModelStatus
from ...runtime.playtest import StepError, record
from ...runtime.playtest.coverage import broken_invariants
from ...runtime.shown import Role
from ...runtime.story import Story
from ...runtime.trace import Trace, trace
from ...runtime.watching import versions
from ...spec.package import Package
from ...spec.problems import LoadError, Problem
from .opening import Opening
from .playtests import save_playtest, tests_folder
from .typed import TypedNarrator

_PAGE = 50


class Heard(NamedTuple):
    role: Role
    event: Event


class Told(NamedTuple):
    text: str
    style: str = "info"


class Earlier(NamedTuple):
    before: str
    steps: list[StepView]


class Problems(NamedTuple):
    """Those of the world's latest save."""

    problems: tuple[Problem, ...]


class Broken(NamedTuple):
    """The invariants that do not hold now, each with the reason."""

    invariants: dict[str, str]


class Waiting(NamedTuple):
    """Whether the story waits for the creator to type the narrator's reply."""

    for_reply: bool


@dataclass(frozen=True, slots=True)
class Crashed:
    error: BaseException


News = Heard | Told | Earlier | Problems | Broken | Waiting | Trace | ModelStatus | Crashed
Move = Callable[[Story], Awaitable[object]]


class Session:
    """Its public methods are for the window's thread. None but `close` waits."""

    def __init__(self, opening: Opening, models: ChosenModels) -> None:
        self.news: queue.SimpleQueue[News] = queue.SimpleQueue()
        # The creator narrates although there is a model.
        self.by_hand = False
        self._opening = opening
        self._models = models
        self._typed = TypedNarrator(lambda waiting: self.news.put(Waiting(waiting)))
        self._loop = asyncio.new_event_loop()
        # True begins a new story, and False ends the session.
        self._again: asyncio.Queue[bool] = asyncio.Queue()
        self._moves: set[asyncio.Task[None]] = set()
        self._story: Story
        self._thread = threading.Thread(target=self._run, name="story", daemon=True)
        self._thread.start()

    def move(self, move: Move) -> None:
        self._soon(lambda: self._spawn(move))

    def stop(self) -> None:
        self._soon(lambda: self._story.stop())

    def reply(self, text: str) -> None:
        self._soon(lambda: self._typed.give(text))

    def begin_again(self) -> None:
        self._soon(lambda: self._again.put_nowait(True))

    def read_back(self, step: str) -> None:
        async def read(story: Story) -> None:
            steps = await asyncio.to_thread(story.view().steps_before, story.line, step, _PAGE)
            self.news.put(Earlier(step, steps))

        self.move(read)

    def trace(self, step: str, find: str) -> None:
        async def read(story: Story) -> None:
            self.news.put(await asyncio.to_thread(trace, self._opening.store, story.id, step, find))

        self.move(read)

    def save_playtest(self, name: str) -> None:
        async def save(story: Story) -> None:
            folder = tests_folder(self._opening.path)
            steps = await asyncio.to_thread(story.line.since, 0)
            text = await record(self._opening.package, steps, story.setup, name)
            path = await asyncio.to_thread(save_playtest, folder, name, text)
            self.news.put(Told(f"Saved the playtest as {path}", "success"))

        self.move(save)

    def media(self, name: str) -> bytes | None:
        return self._opening.store.media(self._story.id, name)

    def close(self) -> None:
        """A reply under way is stopped and kept."""
        self._soon(lambda: self._again.put_nowait(False))
        self._thread.join()

    def _soon(self, call: Callable[[], object]) -> None:
        # The loop has closed if the story could not be opened, and the window is about to hear so.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(call)

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._live())
        except BaseException as error:
            self.news.put(Crashed(error))

    async def _live(self) -> None:
        self.news.put(Problems(self._opening.package.warnings))
        self._story = await self._opening.open(self._lineup)
        try:
            while await self._play():
                self._story = await replace(self._opening, story=None).open(self._lineup)
        finally:
            await self._models.close()

    async def _play(self) -> bool:
        story = self._story
        chores: list[Coroutine[Any, Any, None]] = [
            self._relay("creator"),
            self._relay("player"),
            self._check_invariants(),
            self._reload(),
            self._report_model(),
        ]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(chore) for chore in chores]
            self._spawn(Story.resume)
            again = await self._again.get()
            await story.close()
            await asyncio.gather(*self._moves)
            for task in tasks:
                task.cancel()
        return again

    def _lineup(self, role: ModelRole) -> Lineup:
        if self.by_hand or self._models.status().state == "unchosen":
            return only(self._typed)(role)
        return self._models.lineup(role)

    def _spawn(self, move: Move) -> None:
        task = asyncio.create_task(self._try(move))
        self._moves.add(task)
        task.add_done_callback(self._moves.discard)

    async def _try(self, move: Move) -> None:
        try:
            await move(self._story)
        except ModelError:
            pass  # The story's status has it.
        except StepError as error:
            self.news.put(Told(f"This story cannot be replayed as a playtest. {error}", "danger"))
        except (RefusedError, StoreError, OSError) as error:
            self.news.put(Told(str(error), "danger"))
        except Exception as error:
            traceback.print_exc()
            self.news.put(Told(f"A fault in Taleloom stopped that: {error!r}", "danger"))

    async def _relay(self, role: Role) -> None:
        with self._story.watch(role) as events:
            while True:
                self.news.put(Heard(role, await events.get()))

    async def _check_invariants(self) -> None:
        story, checked = self._story, None
        with story.watch("creator") as events:
            while await events.get():
                # Most events are pieces of a reply, which change nothing.
                if story.line is not checked:
                    checked = story.line
                    self.news.put(Broken(dict(broken_invariants(story.world, story.state))))

    async def _reload(self) -> None:
        async def change(story: Story) -> None:
            if await story.change_world(self._opening.package):
                self.news.put(Told("Reloaded the world.", "success"))

        def hear(version: Package | LoadError) -> None:
            if isinstance(version, LoadError):
                self.news.put(Problems(version.problems))
            else:
                self._opening = replace(self._opening, package=version)
                self.news.put(Problems(version.warnings))
                self._spawn(change)

        async with aclosing(versions(self._opening.path, at_once=True)) as saves:
            # It may have been saved again while the window was opening.
            first, known = await anext(saves), self._opening.package.world
            if isinstance(first, LoadError) or first.world.dump() != known.dump():
                hear(first)
            async for version in saves:
                hear(version)

    async def _report_model(self) -> None:
        last = None
        while True:
            if (status := self._models.status()) != last:
                self.news.put(last := status)
            await asyncio.sleep(0.2 if status.state == "preparing" else 1)
