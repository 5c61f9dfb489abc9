"""Every call of a build: limited, capped, counted, and stored so that none is made twice."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from ...runtime.canon.proposing import Proposer
from ...runtime.models.model import Model, ModelError, Request
from ...runtime.models.roles import ModelSource
from ...runtime.steps import Usage, new_id
from ...runtime.store.works import Record, Works
from ..agents import Agent, Crew, Hire
from .records import Answered, Build, Spending

# These are the fault of one call. After any other, the next call would fail too.
_OF_ONE_CALL = ("filtered", "context-full", "empty-reply", "spent-on-reasoning")
# If so many in a row spend all their tokens on reasoning, the rest would too, and be paid for.
_MOST_WASTED = 12


class StoppedError(Exception):
    """No more calls can be made. It is no `ModelError`, which would only cost one task."""


class Journal:
    def __init__(self, works: Works, id: str, models: ModelSource, parallel: int) -> None:
        """It blocks."""
        ours = {"run": new_id(), "failure": None}
        self.build = works.amend(id, Build, lambda old: old.model_copy(update=ours))
        # Why no more calls begin.
        self.stop: ModelError | None = None
        self.crew = Crew(models, self._spend)
        self._works, self._id = works, id
        self._answers = {each.key: each.text for each in works.records(id, Answered)}
        self._slots, self._embedded = asyncio.Semaphore(parallel), asyncio.Semaphore(1)
        self._in_flight, self._quiet = 0, asyncio.Event()
        self._quiet.set()
        self._wasted = 0
        # One thread, so that heads are written in the order that they were made.
        self._writer = ThreadPoolExecutor(1)

    def hire(self, step: str = "") -> Hire:
        """Calls are known again by their `step` and order, or with no step by their whole prompt.

        A task's prompt depends on what other batches have finished, so it differs on resuming.
        """
        asked: Counter[str] = Counter()

        def key_of(request: Request) -> str:
            told = request.messages[:1] if step else request.messages
            name = _digest(step, *(message["content"] for message in told))
            asked[name] += 1
            return f"{name}:{asked[name]}"

        @asynccontextmanager
        async def hired(agent: Agent) -> AsyncIterator[Proposer]:
            async with AsyncExitStack() as stack:
                try:
                    slots = self._embedded if self.crew.lineup(agent).embedded else self._slots
                    live = await stack.enter_async_context(self.crew.hire(agent))
                    await live.context()
                except ModelError as error:
                    raise await self._halt(error) from None
                yield _Recorded(live.model, lambda it: self._call(live, slots, key_of(it), it))

        return hired

    async def save(self, *added: Record, **changes: Any) -> None:
        """The records and these changes to the head, at once. Cancelling does not stop it."""
        self.build = self.build.model_copy(update=changes)
        writing = self._writer.submit(self._write, added, self.build)
        await asyncio.shield(asyncio.wrap_future(writing))

    def close(self) -> None:
        self._writer.shutdown()

    def _write(self, added: tuple[Record, ...], head: Build) -> None:
        def while_ours(stored: Build) -> Build:
            if stored.run != head.run:
                raise ModelError("taken-over", "This build has been resumed somewhere else.")
            return head

        try:
            self._works.amend(self._id, Build, while_ours, added)
        except ModelError as error:
            self.stop = error

    async def _call(
        self, live: Proposer, slots: asyncio.Semaphore, key: str, request: Request
    ) -> str:
        if key in self._answers:
            return self._answers[key]
        async with slots:
            if stop := self.stop or self._cap_reached():
                raise await self._halt(stop)
            self._in_flight += 1
            self._quiet.clear()
            try:
                text, self._wasted = await live.call(request), 0
                await self.save(Answered(key=key, text=text))
                return text
            except ModelError as error:
                self._wasted += error.code == "spent-on-reasoning"
                if error.code in _OF_ONE_CALL and self._wasted < _MOST_WASTED:
                    raise ModelError("unfit-answer", error.message) from None
                stop = error
            finally:
                self._in_flight -= 1
                if not self._in_flight:
                    self._quiet.set()
            raise await self._halt(stop)

    async def _halt(self, cause: ModelError) -> StoppedError:
        """Calls in flight are paid for, so they finish first."""
        self.stop = self.stop or cause
        await self._quiet.wait()
        return StoppedError()

    def _spend(self, usage: Usage) -> None:
        before = self.build.spent
        spent = Spending(
            calls=before.calls + 1,
            prompt_tokens=before.prompt_tokens + usage.prompt_tokens,
            reply_tokens=before.reply_tokens + usage.reply_tokens,
        )
        self.build = self.build.model_copy(update={"spent": spent})

    def _cap_reached(self) -> ModelError | None:
        cap, spent = self.build.cap, self.build.spent
        if cap.tokens and spent.tokens >= cap.tokens:
            message = f"The build has used {spent.tokens:,} tokens, and its cap is {cap.tokens:,}."
        elif cap.cost and (cost := spent.cost(cap.prices) or 0) >= cap.cost:
            message = f"The build has cost {cost:.4g}, and its cap is {cap.cost:g}."
        else:
            return None
        return ModelError("cap-reached", message, "Raise the cap to go on.")


class _Recorded(Proposer):
    def __init__(self, model: Model, call: Callable[[Request], Any]) -> None:
        super().__init__(model, lambda _usage: None)
        self._call = call

    async def call(self, request: Request) -> str:
        return await self._call(request)


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:20]
