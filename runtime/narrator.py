"""One reply from a model: fitting the prompt, streaming, falling back, and stopping."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Literal, Protocol
from weakref import WeakKeyDictionary

from ..directives import ReplyParser
from ..spec.values import whole
from .engine import Engine, join_prose
from .models.connection import SAMPLING
from .models.model import (
    DEFAULT_CONTEXT,
    AllowanceSpentError,
    ContextFullError,
    Finish,
    Model,
    ModelError,
    Reasoning,
    Remark,
    Request,
    Text,
)
from .models.roles import Lineup, ModelSource
from .pacing import paced
from .prompt import Moment, Prompt, PromptBuilder
from .steps import Narration, Prompted, Usage
from .usage import Meter

DEFAULT_REPLY_LENGTH = 2048
_TRIES_TO_FIT = 4


class Listener(Protocol):
    def show_draft(self, text: str) -> None: ...
    def aside(self, kind: Literal["thinking", "remark"], text: str) -> None: ...


@dataclass(slots=True)
class _Call:
    """What has arrived so far, which a stop must not lose."""

    chunks: list[str] = field(default_factory=list)
    finish: str = "stopped"
    prompted: Prompted = field(default_factory=Prompted)
    meter: Meter | None = None
    # Thoughts and directives are not shown.
    shown: bool = False
    unseen: bool = False

    def start_over(self) -> None:
        self.chunks, self.finish = [], "stopped"


class Narrator:
    def __init__(
        self,
        engine: Engine,
        models: ModelSource,
        story: str,
        listener: Listener,
        spend: Callable[[Usage], None],
    ) -> None:
        self._engine, self._world = engine, engine.world
        self._prompts = PromptBuilder(engine)
        self._models = models
        self._story = story
        self._listener = listener
        self._spend = spend
        self._streaming: asyncio.Task[None] | None = None
        # What a server has taught about each model: its real context, and how much of that an
        # estimated token count may fill. Two servers may have models of one name.
        self._sizes = WeakKeyDictionary[Model, int]()
        self._trust = WeakKeyDictionary[Model, float]()
        self._remarked: set[str] = set()
        others: set[str] = {name for name in SAMPLING if name != "temperature"}
        self._sampling = self._world.settings.model_dump(include=others, exclude_none=True)

    async def narrate(self, moment: Moment, *, unseen: bool = False) -> Narration:
        """The reply, or as much of it as came before `stop`. Raises `ModelError`."""
        call = _Call(unseen=unseen)
        self._streaming = task = asyncio.create_task(self._answer(call, moment))
        try:
            await asyncio.wait([task])
        finally:
            self.stop()
        if not task.cancelled():
            task.result()
        if usage := call.meter and call.meter.end():
            self._spend(usage)
        return Narration((whole("".join(call.chunks)),), call.finish, call.prompted, usage=usage)

    def stop(self) -> None:
        task, self._streaming = self._streaming, None
        if task:
            task.cancel()

    async def _answer(self, call: _Call, moment: Moment) -> None:
        """The chosen model, or the fallback if that fails before the player has seen a word."""
        lineup = self._models("narrator")
        try:
            async with lineup.chosen() as model:
                return await self._fit(call, moment, model, lineup, hurried=bool(lineup.fallback))
        except ModelError as error:
            if call.shown or not lineup.fallback or isinstance(error, AllowanceSpentError):
                raise
            cause = error
        call.start_over()
        self._listener.aside("remark", f"{cause.message} The fallback model takes over.")
        try:
            async with lineup.fallback(cause) as model:
                return await self._fit(call, moment, model, lineup, hurried=False)
        except ModelError as error:
            message = f"{cause.message} The fallback model failed too: {error.message}"
            raise ModelError(cause.code, message, cause.hint) from None

    async def _fit(
        self, call: _Call, moment: Moment, model: Model, lineup: Lineup, *, hurried: bool
    ) -> None:
        """Call the model, and again with less history if its server says the prompt is too long."""
        settings, preferences = self._world.settings, lineup.preferences
        # A small model writes better prose when that is all that it is asked for.
        directives = model.writes_directives and not (lineup.embedded and lineup.aids.referee)
        wishes = preferences.wishes(directives and settings.directives)
        moment = moment._replace(wishes=(*wishes, *moment.wishes))
        most = preferences.most_tokens(settings.reply_length or DEFAULT_REPLY_LENGTH)
        for tries_left in reversed(range(_TRIES_TO_FIT)):
            limits = (await model.context_size(), settings.context, self._sizes.get(model))
            context = min(filter(None, limits), default=DEFAULT_CONTEXT)
            length = min(most, context // 4)
            room = int((context - length) * self._trust.get(model, 1))
            prompt = self._prompts.build(moment, room, model.name, directives)
            call.prompted = prompt.prompted
            self._remark_on(prompt.prompted)
            request = Request(
                prompt.messages,
                length,
                settings.temperature,
                self._story,
                self._sampling,
                preferences.sampling(),
                hurried,
            )
            try:
                return await self._stream(call, model, request, prompt, moment.so_far)
            except ModelError as error:
                meter, call.meter = call.meter, None
                if meter and meter.answered:
                    self._spend(meter.end())
                if not isinstance(error, ContextFullError) or call.chunks or not tries_left:
                    raise
                if error.size and error.size < context:
                    self._sizes[model] = error.size
                else:
                    self._distrust(model, 0.7 * prompt.tokens / (context - length))
                self._listener.aside("remark", "The model's context is full; sending less history.")
        return None

    async def _stream(
        self, call: _Call, model: Model, request: Request, prompt: Prompt, so_far: str
    ) -> None:
        parser, thinking, fed = ReplyParser(self._world), False, list[str]()
        call.meter = Meter(model.name, prompt.tokens)

        def show(text: str) -> bool:
            fed.append(text)
            prose = parser.feed(text)
            if not call.unseen:
                call.shown = call.shown or bool(prose.strip())
                self._listener.show_draft(join_prose(so_far, prose))
            return call.shown

        with paced(show) as pass_on:
            async with aclosing(model.stream(request)) as chunks:
                async for chunk in chunks:
                    call.meter.count(chunk)
                    match chunk:
                        case Text(text):
                            call.chunks.append(text)
                            await pass_on(whole(text))
                        case Reasoning() if not thinking:
                            thinking = True
                            self._listener.aside("thinking", "")
                        case Remark(text):
                            self._listener.aside("remark", text)
                        case Finish(reason, counted):
                            call.finish = reason
                            if counted:
                                self._distrust(model, prompt.tokens / counted)
        self._engine.has_read("".join(fed), reply := parser.finish())
        if not reply.text and not reply.effects:
            spent = call.finish == "length"
            hint = "It spent its whole reply on thinking; allow a longer one." if spent else ""
            raise ModelError("empty-reply", "The model's reply was empty.", hint or "Try again.")

    def _remark_on(self, prompted: Prompted) -> None:
        """Once for each slow pattern, which would otherwise be named on every turn."""
        for refusal in prompted.refused:
            if refusal.code == "slow-pattern" and refusal.reason not in self._remarked:
                self._remarked.add(refusal.reason)
                self._listener.aside("remark", f"In this world {refusal.reason}, and was skipped.")

    def _distrust(self, model: Model, share: float) -> None:
        """Only ever downwards: room that grew and shrank would move the history's start."""
        self._trust[model] = min(self._trust.get(model, 1), share)
