"""A build from wherever it stands to its end."""

import asyncio
from contextlib import closing, suppress
from pathlib import Path

from ...runtime.errors import StoreError
from ...runtime.events import Failure
from ...runtime.models.model import OnProgress, Progress
from ...runtime.models.roles import ModelSource
from ...runtime.store.works import R, Works
from ..agents import Roster, load_roster
from ..agents.skills import without_mentions
from ..calls import Calls, StoppedError, usual_parallel
from ..worldmaking import Setting, make_world
from .batches import batches_of
from .keeping import kept_of
from .planning import plan
from .records import Build, Committed, Finished, Kept, Planned, Task
from .rounds import Rounds


async def run_build(
    works: Works,
    id: str,
    models: ModelSource,
    data_dir: Path | None = None,
    progress: OnProgress | None = None,
    *,
    parallel: int | None = None,
) -> None:
    """Begins or resumes it. Raises `ModelError` if it must stop, as at its cap.

    `data_dir` holds the user's agents and skill packs. `parallel` is the most calls at once.
    """
    parallel = parallel or usual_parallel(models("builder"))
    roster = await asyncio.to_thread(load_roster, data_dir)
    with closing(await asyncio.to_thread(Calls, works, id, Build, models, parallel)) as calls:
        run = _Run(works, id, calls, roster, progress or (lambda _: None))
        try:
            await run.finish(parallel, meaning=models("builder").aids.meaning)
        except StoppedError:
            assert calls.stop
            raise calls.stop from None
        finally:
            # A call that was cut short has been paid for too.
            with suppress(StoreError):
                await calls.save(failure=calls.stop and Failure.of(calls.stop))


class _Run:
    def __init__(
        self, works: Works, id: str, calls: Calls[Build], roster: Roster, progress: OnProgress
    ) -> None:
        self._works, self._id = works, id
        self._calls, self._roster, self._progress = calls, roster, progress

    async def finish(self, parallel: int, *, meaning: bool) -> None:
        while (stage := self._calls.head.stage) != "done":
            if stage == "planning":
                await self._plan()
            elif stage == "proposing":
                await self._propose(parallel, meaning)
            else:
                await self._make()
            # A run that has been taken over has stored nothing for the next stage to read.
            if self._calls.stop:
                raise StoppedError

    async def _plan(self) -> None:
        self._progress(Progress("Planning"))
        async with self._calls.hire()(self._roster.lead("planner")) as proposer:
            planned = await plan(proposer, self._calls.head.order, self._roster)
        title, tasks = planned.brief.title, len(planned.tasks)
        await self._calls.save(planned, stage="proposing", title=title, tasks=tasks)

    async def _propose(self, parallel: int, meaning: bool) -> None:
        (planned,), committed = await self._read(Planned), await self._read(Committed)
        rounds = Rounds(self._calls, planned, self._roster, meaning=meaning)
        for batch in committed:
            rounds.take(batch)
        outcomes = {each.task: each for batch in committed for each in batch.outcomes}
        left = ([t for t in batch if t.id not in outcomes] for batch in batches_of(planned.tasks))
        waiting = list(filter(None, left))
        running: dict[asyncio.Task[None], list[Task]] = {}

        async def settle(tasks: list[Task]) -> None:
            batch = await rounds.settle(tasks)
            rounds.take(batch)
            outcomes.update((each.task, each) for each in batch.outcomes)
            await self._calls.save(batch, tasks_done=len(outcomes))

        def start_ready() -> None:
            for batch in [b for b in waiting if all(n in outcomes for t in b for n in t.needs)]:
                # Enough to keep every slot busy. More would only be told an older setting.
                room = 3 * (parallel - 1) if len(rounds.network) else 0
                if sum(map(len, running.values())) > room:
                    return
                # Until there is a first concept, a second would have nothing to be linked to.
                tasks = batch.copy() if len(rounds.network) else batch[:1]
                del batch[: len(tasks)]
                waiting[:] = filter(None, waiting)
                running[asyncio.create_task(settle(tasks))] = tasks

        try:
            while waiting or running:
                self._progress(Progress("Writing concepts", len(outcomes), len(planned.tasks)))
                start_ready()
                done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    del running[task]
                    task.result()
        finally:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)
        kept = kept_of(planned, list(outcomes.values()), self._calls.head.order.concepts)
        await self._calls.save(kept, stage="making")

    async def _make(self) -> None:
        self._progress(Progress("Making the world"))
        (planned,), (kept,) = await self._read(Planned), await self._read(Kept)
        brief = planned.brief
        setting = Setting(
            title=brief.title,
            premise=without_mentions(self._calls.head.order.premise),
            tone=brief.tone,
            language=brief.language,
            concepts=kept.concepts,
        )
        async with self._calls.hire()(self._roster.lead("integrator")) as proposer:
            made = await make_world(proposer, setting)
        await self._calls.save(Finished(files=made.files, notes=tuple(made.notes)), stage="done")

    async def _read(self, kind: type[R]) -> list[R]:
        return await asyncio.to_thread(self._works.records, self._id, kind)
