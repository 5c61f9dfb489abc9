"""Calls to a model other than the narrator's: propose, check, and repair a few times at most."""

import json
import re
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ...spec.keywords import fold
from ...spec.values import whole
from ..models.connection import explain
from ..models.model import DEFAULT_CONTEXT, Message, Model, ModelError, Request, Text
from ..models.roles import Lineup
from ..prompt.tokens import count_messages
from ..steps import Usage
from ..usage import Meter
from .schemas import record

T = TypeVar("T")
Shape = TypeVar("Shape", bound=BaseModel)


_THOUGHT = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)


class UnfitError(Exception):
    """Why an answer will not do, in a sentence that both the model and the user can read."""


def is_unfit(error: ModelError) -> bool:
    """Whether the model answered, but with nothing usable."""
    return error.code == "unfit-answer"


class Proposer:
    """One model at work. Every call that it begins to answer is passed to `spend`."""

    def __init__(self, model: Model, spend: Callable[[Usage], None]) -> None:
        self.model = model
        self._spend = spend

    @property
    def small(self) -> bool:
        """Whether it needs narrow questions, one at a time."""
        return not self.model.writes_directives

    async def context(self) -> int:
        return await self.model.context_size() or DEFAULT_CONTEXT

    async def call(self, request: Request) -> str:
        """The answer, without any thinking. Raises `ModelError`."""
        meter, chunks = Meter(self.model.name, count_messages(request.messages)), []
        try:
            async with aclosing(self.model.stream(replace(request, exact=True))) as stream:
                async for chunk in stream:
                    meter.count(chunk)
                    chunks += [chunk.text] if isinstance(chunk, Text) else []
        finally:
            if meter.answered:
                self._spend(meter.end())
        return _THOUGHT.sub("", whole("".join(chunks))).strip()

    async def propose(
        self,
        messages: Sequence[Message],
        read: Callable[[str], T],
        most_tokens: int,
        *,
        schema: Mapping[str, Any] | None = None,
        temperature: float = 0,
        repairs: int = 1,
    ) -> T:
        """What `read` makes of the answer. If it raises `UnfitError`, the model is told why."""
        talk = list(messages)
        while True:
            answer = await self.call(Request(talk, most_tokens, temperature, schema=schema))
            try:
                return read(answer)
            except UnfitError as fault:
                if not repairs:
                    message = f"{self.model.name} gave an answer that cannot be used. {fault}"
                    raise ModelError("unfit-answer", message) from None
                repairs -= 1
                again = f"That cannot be used. {fault} Answer again, in full."
                talk = [*messages, _message("assistant", answer or "…"), _message("user", again)]

    async def answer(
        self,
        messages: Sequence[Message],
        shape: Mapping[str, Any],
        most_tokens: int,
        *,
        key: str = "answer",
        temperature: float = 0,
        repairs: int = 1,
    ) -> str:
        """One line of text, in answer to a narrow question. `shape` is its schema."""
        choices: Sequence[str] = shape.get("enum", ())

        def read(answer: str) -> str:
            said = read_json(answer).get(key)
            text = " ".join(said.split()) if isinstance(said, str) else ""
            if choices:
                meant = (each for each in choices if fold(each) == fold(text))
                text = said if said in choices else next(meant, "")
            if not text:
                raise UnfitError(f'"{key}" must be {" or ".join(choices) or "text"}.')
            return text

        schema = record({key: shape})
        return await self.propose(
            messages, read, most_tokens, schema=schema, temperature=temperature, repairs=repairs
        )


@asynccontextmanager
async def proposer(lineup: Lineup, spend: Callable[[Usage], None]) -> AsyncIterator[Proposer]:
    """A role's model, or the fallback if that cannot be opened."""
    async with AsyncExitStack() as stack:
        try:
            model = await stack.enter_async_context(lineup.chosen())
        except ModelError as error:
            if not lineup.fallback:
                raise
            model = await stack.enter_async_context(lineup.fallback(error))
        yield Proposer(model, spend)


def asking(
    instructions: str, question: str, examples: Mapping[str, str] = {}, key: str = "answer"
) -> list[Message]:
    """`examples` are earlier questions, each with what was answered under `key`."""
    talk = [_message("system", instructions)]
    for asked, answer in examples.items():
        talk += _message("user", asked), _message("assistant", json.dumps({key: answer}))
    return [*talk, _message("user", question)]


def read_json(answer: str) -> Any:
    """The first JSON object in an answer, whatever fence or chatter is around it."""
    if (start := answer.find("{")) < 0:
        raise UnfitError("It holds no JSON object.")
    try:
        return _storable(json.JSONDecoder(strict=False).raw_decode(answer, start)[0])
    except (ValueError, RecursionError) as error:
        raise UnfitError(f"Its JSON is broken or cut off ({error}).") from None


def _storable(value: Any) -> Any:
    """An escape can spell half a character, which no database takes."""
    if isinstance(value, dict):
        return {whole(key): _storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_storable, value))
    return whole(value) if isinstance(value, str) else value


def read_as(shape: type[Shape], answer: str) -> Shape:
    try:
        return shape.model_validate(read_json(answer))
    except ValidationError as error:
        raise UnfitError(f"Its JSON has the wrong shape: {explain(error)[:400]}.") from None


def _message(role: Any, content: str) -> Message:
    return {"role": role, "content": content}
