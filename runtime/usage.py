"""What calls to a model cost, in tokens and time."""

import time
from collections.abc import Callable
from dataclasses import replace

from ..spec.values import whole
from .models.model import Chunk, Finish, Reasoning, Text
from .prompt.tokens import count_tokens
from .steps import Usage

# Each is told of every call that this process makes.
ONLOOKERS: list[Callable[[Usage], None]] = []


class Meter:
    """Watches one call. What its server does not count, as after a stop, is estimated."""

    def __init__(self, model: str, prompt_tokens: int) -> None:
        self._model = model
        self._prompt_tokens = prompt_tokens
        self._began = time.monotonic()
        self._first: float | None = None
        self._written: list[str] = []
        self._finish = Finish("")

    def count(self, chunk: Chunk) -> None:
        if isinstance(chunk, Text):
            self._written.append(chunk.text)
            if self._first is None:
                self._first = self._seconds()
        elif isinstance(chunk, Reasoning):
            self._written.append(chunk.text)
        elif isinstance(chunk, Finish):
            self._finish = chunk

    @property
    def answered(self) -> bool:
        """A call that fails before this costs nothing."""
        return bool(self._written or self._finish.prompt_tokens)

    def end(self) -> Usage:
        """Once, when the call is over."""
        usage = self.read()
        for onlooker in ONLOOKERS:
            onlooker(usage)
        return usage

    def read(self) -> Usage:
        told, seconds = self._finish, self._seconds()
        return Usage(
            model=self._model,
            prompt_tokens=told.prompt_tokens or self._prompt_tokens,
            cached_tokens=told.cached_tokens,
            reply_tokens=told.reply_tokens or count_tokens(whole("".join(self._written))),
            first_seconds=seconds if self._first is None else self._first,
            seconds=seconds,
            estimated=not (told.prompt_tokens and told.reply_tokens),
        )

    def _seconds(self) -> float:
        return round(time.monotonic() - self._began, 3)


def together(first: Usage | None, more: Usage | None) -> Usage | None:
    """The cost of a reply that was continued."""
    if not (first and more):
        return first or more
    cached = [part.cached_tokens for part in (first, more) if part.cached_tokens is not None]
    return replace(
        more,
        prompt_tokens=first.prompt_tokens + more.prompt_tokens,
        cached_tokens=sum(cached) if cached else None,
        reply_tokens=first.reply_tokens + more.reply_tokens,
        first_seconds=first.first_seconds,
        seconds=first.seconds + more.seconds,
        estimated=first.estimated or more.estimated,
    )
