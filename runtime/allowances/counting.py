"""The server's models as a member gets them. No call can be made through these uncounted."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from weakref import WeakKeyDictionary, proxy

from ..models.chosen import ChosenModels
from ..models.connection import Connection
from ..models.model import Chunk, Model, Request
from ..models.roles import Lease, Lineup, ModelRole
from ..prompt.tokens import count_messages
from ..usage import Meter
from .purse import Purse

PICTURE_TOKENS = 10_000


class CountedModels:
    def __init__(self, models: ChosenModels, purse: Purse) -> None:
        self._models, self.purse = models, purse
        self.settings, self.status = models.settings, models.status
        # A narrator remembers what it learns of a model, so each must stay the same object.
        self._counted = WeakKeyDictionary[Model, Model]()

    @property
    def override(self) -> Connection | None:
        return self._models.override

    def lineup(self, role: ModelRole, connection: str = "") -> Lineup:
        lineup = self._models.lineup(role, connection)
        fallback = lineup.fallback
        return replace(
            lineup,
            chosen=lambda: self._counting(lineup.chosen()),
            fallback=fallback and (lambda cause: self._counting(fallback(cause))),
            drawing=lambda: self.purse.paying(PICTURE_TOKENS, lambda: PICTURE_TOKENS),
            on=lambda name: self.lineup(role, name),
        )

    @asynccontextmanager
    async def _counting(self, lease: Lease) -> AsyncIterator[Model]:
        async with lease as model:
            yield self._counted.setdefault(model, _Counted(proxy(model), self.purse))


# What a user's calls are made with. The owner's are not counted.
Models = ChosenModels | CountedModels


class _Counted:
    def __init__(self, model: Model, purse: Purse) -> None:
        self._model, self._purse = model, purse
        self.name, self.writes_directives = model.name, model.writes_directives

    async def context_size(self) -> int | None:
        return await self._model.context_size()

    async def stream(self, request: Request) -> AsyncGenerator[Chunk, None]:
        prompt = count_messages(request.messages)
        meter = Meter(self.name, prompt)

        def cost() -> int:
            usage = meter.read()
            return usage.prompt_tokens + usage.reply_tokens

        async with (
            self._purse.paying(prompt + request.max_tokens, cost),
            aclosing(self._model.stream(request)) as chunks,
        ):
            async for chunk in chunks:
                meter.count(chunk)
                yield chunk

    async def close(self) -> None:
        """The model is everybody's, and stays open."""
