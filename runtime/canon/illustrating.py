"""Pictures of scenes and items, drawn when the player asks and beside whatever else goes on."""

import asyncio
from collections.abc import Awaitable
from typing import Any

from ..asking import refused
from ..events import Drawing, Failure, Subject
from ..models.pool import Keyed
from ..models.roles import ModelSource
from ..steps import Usage
from ..store import Pictures
from .annotations import Annotation, Illustration, Withdrawal
from .canon import Canon
from .commissions import Commission, commission, pictures
from .keeper import Keeper

_AT_ONCE = 4


class Illustrator:
    def __init__(self, keeper: Keeper, kept: Pictures, models: ModelSource) -> None:
        self._keeper = keeper
        self._kept = kept
        self._models = models
        self._tasks: dict[Subject, asyncio.Task[None]] = {}
        self._failures: dict[Subject, Failure] = {}

    async def begin(self, subject: Subject) -> Awaitable[object]:
        """Draw it, or draw it anew. What is returned can be awaited, and never raises.

        Raises `RefusedError`. Asking again while it is being drawn makes no second call.
        """
        canon = await self._keeper.read()
        try:
            if subject not in self._tasks:
                self._start(canon, subject)
        finally:
            # Also if it is refused, or a failure on another branch could never be cleared.
            self._forgive(subject)
        return asyncio.gather(self._tasks[subject], return_exceptions=True)

    async def stop(self, subject: Subject) -> None:
        """Give up a drawing that is under way or has failed. Any picture that there is stays."""
        if task := self._tasks.get(subject):
            task.cancel()
            await asyncio.wait([task])
        self._forgive(subject)

    async def remove(self, subject: Subject) -> None:
        await self._replace(await self._keeper.read(), subject)

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def _start(self, canon: Canon, subject: Subject) -> None:
        reach = self._keeper.aids.illustrations and self._models("illustrator").reach
        if not reach:
            raise refused("Illustrating", "it is off in the settings, or has no image model")
        if len(self._tasks) >= _AT_ONCE:
            raise refused("Illustrating", f"{_AT_ONCE} pictures are being drawn already")
        work = self._draw(canon, subject, commission(canon, subject), reach())
        self._tasks[subject] = task = asyncio.create_task(work)
        task.add_done_callback(lambda _: self._settle(subject))

    async def _draw(self, canon: Canon, subject: Subject, wanted: Commission, keyed: Keyed) -> None:
        from ..models.images import draw

        spent: list[Usage] = []
        try:
            async with self._models("illustrator").drawing():
                content, width, height = await draw(keyed, wanted.prompt, spent.append)
            body = Illustration(width, height, wanted.alt, wanted.entity)
            new = canon.chronicle.on(wanted.depth, body)
            await asyncio.shield(self._replace(canon, subject, (new, content)))
        except Exception as error:
            self._failures[subject] = Failure.of(error)
            self._keeper.report("illustrator", error)
        finally:
            await asyncio.shield(self._keeper.spend(spent))

    async def _replace(
        self, canon: Canon, subject: Subject, *new: tuple[Annotation[Illustration], bytes]
    ) -> None:
        """An old one is withdrawn where it hangs, so no branch sees it and its bytes can go."""
        old = [each for of, each in pictures(canon) if of == subject]
        noted: list[Annotation[Any]] = [
            Annotation(step=each.step, depth=each.depth, replaces=each.id, body=Withdrawal())
            for each in old
        ]
        for each, content in new:
            await asyncio.to_thread(self._kept.put, each.id, content)
            noted.append(each)
        await self._keeper.annotate(lambda _: noted)
        await asyncio.to_thread(self._kept.forget, [each.id for each in old])

    def _forgive(self, subject: Subject) -> None:
        self._failures.pop(subject, None)
        self._show()
        if not self._failures:
            self._keeper.report("illustrator", None)

    def _settle(self, subject: Subject) -> None:
        del self._tasks[subject]
        self._show()

    def _show(self) -> None:
        subjects = dict.fromkeys([*self._tasks, *self._failures])
        self._keeper.show([Drawing(subject=s, failure=self._failures.get(s)) for s in subjects])
