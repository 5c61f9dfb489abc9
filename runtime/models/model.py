"""What the engine asks of a language model."""

from collections.abc import AsyncGenerator, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypedDict

Role = Literal["system", "user", "assistant"]

# In tokens, where nobody knows a model's own.
DEFAULT_CONTEXT = 32_000


class Message(TypedDict):
    role: Role
    content: str


@dataclass(frozen=True, slots=True)
class Request:
    messages: list[Message]
    max_tokens: int
    temperature: float | None = None
    # The same for every turn of one story, so that a server can route it to its cache.
    cache_key: str | None = None
    # The world's other wishes, such as `top_p`. Like its temperature, they yield to the user's.
    sampling: Mapping[str, float] = field(default_factory=dict)
    # The user's sampling for every model. A connection's own wins over it.
    preferred: Mapping[str, float] = field(default_factory=dict)
    # Fail at once where a busy server would be asked again: another model can take over.
    hurried: bool = False
    # A JSON Schema that the reply is held to, by a server that can. The prompt must ask for it too.
    schema: Mapping[str, Any] | None = None
    # It is not narration, so the user's sampling does not apply. A schema implies it.
    exact: bool = False


@dataclass(frozen=True, slots=True)
class Text:
    """A piece of the reply. It may still hold `<think>` blocks, which the reply parser removes."""

    text: str


@dataclass(frozen=True, slots=True)
class Reasoning:
    """A piece of reasoning that the server kept apart from the reply."""

    text: str


@dataclass(frozen=True, slots=True)
class Remark:
    """Something the user should hear about the call, such as a retry or a dropped parameter."""

    text: str


@dataclass(frozen=True, slots=True)
class Finish:
    reason: str
    prompt_tokens: int | None = None
    cached_tokens: int | None = None
    reply_tokens: int | None = None


Chunk = Text | Reasoning | Remark | Finish


@dataclass(frozen=True, slots=True)
class Progress:
    """A stage of opening a model. With no `total` it is only news."""

    label: str
    done: int = 0
    total: int | None = None
    # It still matters once the model is open, as a fallback to a smaller one does.
    lasting: bool = False


OnProgress = Callable[[Progress], None]


class ModelError(Exception):
    """A failed call, in words for the user: what happened, and what to try.

    `in_terminal` names commands and flags. It is in the error's text, and never sent to a page.
    """

    def __init__(self, code: str, message: str, hint: str = "", in_terminal: str = "") -> None:
        super().__init__(" ".join(filter(None, (message, hint, in_terminal))))
        self.code = code
        self.message = message
        self.hint = hint


class ContextFullError(ModelError):
    """The prompt did not fit. `size` is the real window, where the server named it."""

    def __init__(self, message: str, hint: str = "", size: int | None = None) -> None:
        super().__init__("context-full", message, hint)
        self.size = size


class AllowanceSpentError(ModelError):
    """No call was made, and no other model may be tried."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__("allowance-spent", message, hint)


class Model(Protocol):
    name: str
    # False for a model too small to write directives: it would only echo the help.
    writes_directives: bool

    async def context_size(self) -> int | None:
        """The usable window in tokens, or None where nobody knows it."""
        ...

    def stream(self, request: Request) -> AsyncGenerator[Chunk, None]:
        """The reply, ending with one `Finish`. Closing the generator stops the model."""
        ...

    async def close(self) -> None: ...
