"""What all that the browser sends has in common."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

# An explanation quotes the names of fields, of which a message may have any number and length.
_MOST_ERRORS, _LONGEST = 10, 500


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def explain(errors: Sequence[Mapping[str, Any]]) -> str:
    """What is wrong with a message, without its values: one of them may be a key."""
    told = ((".".join(map(str, error["loc"])), error["msg"]) for error in errors[:_MOST_ERRORS])
    return "; ".join(f"{at[:_LONGEST]}: {why[:_LONGEST]}".removeprefix(": ") for at, why in told)
