"""The calls of a build or book: limited, capped, counted, and stored so none is made twice."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, Generic, TypeVar

from ..runtime.canon.proposing import Proposer
from ..runtime.models.model import Model, ModelError, Request
from ..runtime.models.roles import Lineup, ModelSource
from ..runtime.steps import Usage, new_id
from ..runtime.store.works import Record, Works
from .agents import Agent, Crew, Hire
from .spending import Resumable, Spending

# These are the fault of one call. After any other, the next call would fail too.
_OF_ONE_CALL = ("filtered", "context-full", "empty-reply", "spent-on-reasoning")
# If so many in a row spend all their tokens on reasoning, the rest would too, and be paid for.
_MOST_WASTED = 12


class StoppedError(Exception):
    """No more calls can be made. It is no `ModelError`, which would only cost one task."""


class Answered(Record):
    """One finished call, so that it is never made again."""

    stored_as = "answer"

    scope: str
    key: str
    text: str

    def filed(self) -> str:
        return self.scope


H = TypeVar("H", bound=Resumable)


def usual_parallel(lineup: Lineup) -> int:
    # A server on this computer may queue what it is sent, and a long queue times out.
    return 1 if lineup.embedded else 4 if lineup.local else 8


class Calls(Generic[H]):
    """One run's calls, and its hold on the work's head."""

    def __init__(
        self, works: Works, id: str, kind: type[H], models: ModelSource, parallel: int
    ) -> None:
        """It blocks, and takes the work over from any earlier run."""
        ours = {"run": new_id(), "failure": None}
        self.head = works.amend(id, kind, lambda old: old.model_copy(update=ours))
        # Why no more calls begin.
        self.stop: ModelError | None = None
        self.crew = Crew(models, self._spend)
        self._works, self._id = works, id
        self.remember("")
        self._slots, self._embedded = asyncio.Semaphore(parallel), asyncio.Semaphore(1)
        self._in_flight, self._quiet = 0, asyncio.Event()
        self._quiet.set()
        self._wasted = 0
        # One thread, so that heads are written in the order that they were made.
        self._writer = ThreadPoolExecutor(1)

    def remember(self, scope: str) -> None:
        """From now on, answers are looked for and filed under this name alone. It blocks."""
        found = self._works.records(self._id, Answered, scope)
        self._scope, self._answers = scope, {each.key: each.text for each in found}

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
        self.head = self.head.model_copy(update=changes)
        writing = self._writer.submit(self._write, added, changes | {"spent": self.head.spent})
        await asyncio.shield(asyncio.wrap_future(writing))

    def close(self) -> None:
        self._writer.shutdown()

    def _write(self, added: tuple[Record, ...], changes: dict[str, Any]) -> None:
        def while_ours(stored: H) -> H:
            if stored.run != self.head.run:
                message = f"This {stored.stored_as} has been taken up somewhere else."
                raise ModelError("taken-over", message)
            return stored.model_copy(update=changes)

        try:
            self._works.amend(self._id, type(self.head), while_ours, added)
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
                await self.save(Answered(scope=self._scope, key=key, text=text))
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
        call = Spending(calls=1, prompt_tokens=usage.prompt_tokens, reply_tokens=usage.reply_tokens)
        self.head = self.head.model_copy(update={"spent": self.head.spent + call})

    def _cap_reached(self) -> ModelError | None:
        cap, spent = self.head.cap, self.head.spent
        what = f"The {self.head.stored_as}"
        if cap.tokens and spent.tokens >= cap.tokens:
            message = f"{what} has used {spent.tokens:,} tokens, and its cap is {cap.tokens:,}."
        elif cap.cost and (cost := spent.cost(cap.prices) or 0) >= cap.cost:
            message = f"{what} has cost {cost:.4g}, and its cap is {cap.cost:g}."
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
