"""All that a model does for one turn: the narration, the strict check, and the referee's ruling."""

import asyncio
from collections.abc import Coroutine, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from .canon.keeper import Keeper
from .canon.proposing import proposer
from .canon.referee import Referee
from .canon.remembering import Occasion
from .canon.strict import Vetted, vet
from .engine import Engine, join_prose
from .events import DraftStage
from .line import Line
from .models.model import ModelError
from .models.roles import ModelSource
from .narrator import Narrator
from .prompt import Moment
from .prompt.history import passages
from .steps import Input, Narration, Ruling, Say, words_of
from .writer import Writer

T = TypeVar("T")

_STRICT_REPAIRS = 2


class Replier:
    """For one version of a world. Making one blocks, since it indexes the entries."""

    def __init__(
        self, engine: Engine, models: ModelSource, story: str, writer: Writer, keeper: Keeper
    ) -> None:
        self._engine = engine
        self._models = models
        self._writer = writer
        self._keeper = keeper
        self._narrator = Narrator(engine, models, story, writer.audience, writer.spend)
        self._referee = Referee(engine.world, lambda text: writer.audience.aside("remark", text))
        self._waited_on: asyncio.Task[Any] | None = None
        # The reply whose checks the player has stopped. The referee's is one of them.
        self._unchecked: Narration | None = None
        self._stops = 0

    def stop(self) -> None:
        """End the narration or, if that is over, the checks on it. The reply is kept."""
        self._stops += 1
        self._narrator.stop()
        if self._waited_on:
            self._waited_on.cancel()

    async def narrate(self, moment: Moment) -> Narration:
        stops = self._stops
        self._keeper.count_reply()
        async with self._keeper.holding_back():
            happened = passages(moment.turn.notices, early=True)
            occasion = Occasion(moment.turn.state, self._engine.cast, moment.said, happened)
            memory = await self._keeper.memory(moment.line, moment.revised, occasion)
            if self._stops != stops:
                return Narration(("",), "stopped")
            moment = moment._replace(memory=memory)
            if self._is_strict:
                return await self._narrate_strictly(moment)
            return await self._narrator.narrate(moment)

    async def ruled(self, before: Line, inputs: Sequence[Input], narration: Narration) -> Narration:
        """With the referee's ruling. If it is off, fails or is stopped, as it was."""
        if self._writer.closed or narration is self._unchecked or not self._keeper.aids.referee:
            return narration
        engine, reply = self._engine, self._engine.read(narration)
        state = engine.start_turn(before, inputs).state
        if not self._referee.has_work(state, reply):
            return replace(narration, ruling=None)

        async def rule() -> Ruling:
            async with (
                self._keeper.holding_back(),
                proposer(self._models("referee"), self._writer.spend) as judge,
            ):
                return await self._referee.rule(judge, state, engine.cast, words_of(inputs), reply)

        self._show("refereeing")
        ruling = await self._unless_stopped("referee", rule())
        return replace(narration, ruling=ruling) if ruling else narration

    @property
    def _is_strict(self) -> bool:
        aids = self._keeper.aids
        return aids.ledger and aids.continuity == "strict"

    async def _narrate_strictly(self, moment: Moment) -> Narration:
        """Unseen until it passes. If no try does, the best is shown, with its flags."""
        narration = await self._narrator.narrate(moment, unseen=True)
        stops = self._stops
        best = latest = await self._vet(moment, narration)
        repairs: dict[str, None] = {}
        for _ in range(_STRICT_REPAIRS):
            if not (best and latest and latest.findings) or self._stops != stops:
                break
            repairs |= dict.fromkeys(finding.repair for finding in latest.findings)
            self._show("repairing")
            wishing = moment._replace(wishes=(*moment.wishes, *repairs))
            try:
                other = await self._narrator.narrate(wishing, unseen=True)
            except ModelError as error:
                self._writer.audience.aside(
                    "remark", f"The reply was not repaired. {error.message}"
                )
                break
            latest = await self._vet(moment, other)
            if latest and len(latest.findings) < len(best.findings):
                narration, best = other, latest
        self._keeper.vetted = best
        self._unchecked = narration if self._stops != stops else None
        self._writer.audience.show_draft(
            join_prose(moment.so_far, self._engine.read(narration).text)
        )
        return narration

    async def _vet(self, moment: Moment, narration: Narration) -> Vetted | None:
        if narration.finish == "stopped":
            return None

        async def look() -> Vetted | None:
            before = await self._keeper.work_off("observer", moment.line, moment.revised)
            # The observer may have become a paid one since the turn began.
            if not self._is_strict:
                return None
            inputs = [Say(moment.said)] if moment.said else []
            trial = self._engine.finish_turn(moment.line, inputs, narration)
            return await vet(before, trial, self._models, self._writer.spend)

        self._show("checking")
        return await self._unless_stopped("observer", look())

    async def _unless_stopped(self, aid: str, work: Coroutine[Any, Any, T]) -> T | None:
        """None also if it fails, which is shown and does not stop the turn."""
        self._waited_on = task = asyncio.create_task(work)
        try:
            await asyncio.wait([task])
        finally:
            self._waited_on = None
            task.cancel()
        if task.cancelled():
            return None
        self._keeper.report(aid, task.exception())
        return None if task.exception() else task.result()

    def _show(self, stage: DraftStage) -> None:
        audience = self._writer.audience
        if draft := audience.standing.draft:
            audience.update(draft=draft.model_copy(update={"stage": stage}))
