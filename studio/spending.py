"""What long work with a model has used, and may use."""

from pydantic import BaseModel, ConfigDict, Field

from ..runtime.events import Failure
from ..runtime.store.works import Record


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Prices(_Part):
    """Of a million tokens, in any currency."""

    prompt: float = Field(ge=0)
    reply: float = Field(ge=0)


class Spending(_Part):
    calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.reply_tokens

    def cost(self, prices: Prices | None) -> float | None:
        if prices is None:
            return None
        return (self.prompt_tokens * prices.prompt + self.reply_tokens * prices.reply) / 1e6

    def __add__(self, other: "Spending") -> "Spending":
        return Spending(**{name: count + getattr(other, name) for name, count in self})

    def __sub__(self, other: "Spending") -> "Spending":
        return Spending(**{name: count - getattr(other, name) for name, count in self})


class Cap(_Part):
    """No call begins once either limit is reached. `cost` needs `prices`."""

    tokens: int | None = Field(default=None, gt=0)
    cost: float | None = Field(default=None, gt=0)
    prices: Prices | None = None


class Resumable(Record):
    """The head of a work that is made in runs."""

    cap: Cap = Cap()
    # The latest run. An earlier one that is still going sees this change, and stops.
    run: str = ""
    spent: Spending = Spending()
    # Why the last run stopped, unless it was cancelled or killed.
    failure: Failure | None = None
