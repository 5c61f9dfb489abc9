"""What interfaces are told of the narrator's model, and of a model under test."""

from typing import Literal

from ..events import Failure
from ..shown import Shown


class ModelProgress(Shown):
    label: str
    done: int
    total: int | None


class StandIn(Shown):
    """The fallback wrote the latest reply."""

    name: str
    instead_of: str
    cause: Failure


class ModelStatus(Shown):
    """The narrator's. Poll this while it is `preparing`."""

    state: Literal["unchosen", "preparing", "ready", "failed"]
    name: str = ""
    # Of any model that is being fetched or loaded, as one under test may be.
    progress: ModelProgress | None = None
    # Something the user should know, such as that the tiny model stands in for a larger one.
    remark: str = ""
    failure: Failure | None = None
    stand_in: StandIn | None = None


class ModelTrial(Shown):
    text: str
    seconds: float
    context: int | None
    remarks: list[str]
