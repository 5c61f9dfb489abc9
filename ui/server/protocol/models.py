"""The routes for choosing models.

GET    /api/model                     -> ModelStatus
PUT    /api/model      ModelChoice    -> ModelStatus
POST   /api/model/list ModelChoice    -> list[str]
"""

from typing import Literal

from pydantic import Field

from ....runtime.events import Failure
from ....runtime.shown import Shown
from .base import Asked


class PresetCard(Shown):
    id: str
    label: str
    base_url: str
    needs_key: bool
    # A key for it is already stored, or in the server's environment.
    has_key: bool


class ModelProgress(Shown):
    label: str
    done: int
    total: int | None


class ModelStatus(Shown):
    """Poll this while it is `preparing`."""

    state: Literal["unchosen", "preparing", "ready", "failed"]
    name: str
    preset: str | None
    base_url: str | None
    embedded: bool
    progress: ModelProgress | None
    # Something the user should know, such as that the tiny model stands in for a larger one.
    remark: str
    failure: Failure | None
    presets: list[PresetCard]


class ModelChoice(Asked):
    """`{"model": "embedded"}` runs on this computer. Any other is tried before it is saved."""

    model: str = ""
    preset: str | None = None
    base_url: str | None = None
    key: str | None = Field(default=None, repr=False)
    context: int | None = Field(default=None, ge=256)
