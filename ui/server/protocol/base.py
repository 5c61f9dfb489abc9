"""What all that the browser sends has in common."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def explain(errors: Sequence[Mapping[str, Any]]) -> str:
    """What is wrong with a message, without its values: one of them may be a key."""
    return "; ".join(f"{'.'.join(map(str, error['loc']))}: {error['msg']}" for error in errors)
