"""The routes for choosing models.

GET    /api/model                                  -> ModelStatus
PUT    /api/model                  ModelChoice     -> ModelStatus   tries it, and has it narrate
POST   /api/model/list             ModelChoice     -> list[str]
POST   /api/model/test             ModelChoice     -> ModelTrial
GET    /api/settings                               -> SavedSettings
PUT    /api/settings/connections   NamedChoice     -> SavedSettings
DELETE /api/settings/connections?name=             -> SavedSettings
PUT    /api/settings/roles/{role}  Assignment      -> SavedSettings
PUT    /api/settings/fallback      Assignment      -> SavedSettings
PUT    /api/settings/aids/{aid}    AidChange       -> SavedSettings
PATCH  /api/settings/narration     NarrationChange -> SavedSettings
"""

from typing import Literal

from pydantic import Field

from ....runtime.models.aids import Setting
from ....runtime.models.automatic import AidCard, Call
from ....runtime.models.connection import Connection
from ....runtime.models.preferences import Preferences
from ....runtime.models.roles import ModelRole
from ....runtime.models.status import ModelStatus as ModelStatus
from ....runtime.models.status import ModelTrial as ModelTrial
from ....runtime.shown import Shown
from .base import Asked


class PresetCard(Shown):
    id: str
    label: str
    base_url: str
    needs_key: bool
    # A key for it is already stored, or in the server's environment.
    has_key: bool


class ConnectionCard(Shown):
    name: str
    connection: Connection
    # Null for a model that runs on this computer.
    address: str | None
    key: Literal["stored", "environment", "missing", "none"]


class RoleCard(Shown):
    id: ModelRole
    connection: str | None


class SavedSettings(Shown):
    connections: list[ConnectionCard]
    # The command line's model, which narrates until another is chosen. It is not saved.
    override: ConnectionCard | None
    roles: list[RoleCard]
    fallback: str | None
    narration: Preferences
    aids: list[AidCard]
    calls: list[Call]
    presets: list[PresetCard]


class ModelChoice(Asked):
    """`{"model": "embedded"}` runs on this computer. With no `key`, the address's own is used."""

    model: str = ""
    preset: str | None = None
    base_url: str | None = None
    key: str | None = Field(default=None, repr=False)
    images: bool = False
    context: int | None = None
    temperature: float | None = None
    top_p: float | None = None
    top_k: int | None = None
    min_p: float | None = None
    frequency_penalty: float | None = None
    presence_penalty: float | None = None
    first_token_timeout: float | None = None
    stall_timeout: float | None = None


class NamedChoice(Asked):
    """With no `name`, it is named after its model. An empty key forgets the stored one."""

    name: str = ""
    # The name that it had, if it is not new.
    replaces: str | None = None
    choice: ModelChoice


class Assignment(Asked):
    connection: str | None


class AidChange(Asked):
    """Null is automatic."""

    setting: Setting | None


class NarrationChange(Asked):
    """Keys of `Preferences`. Null gives one back to the world, and those left out stay."""

    changes: dict[str, float | str | None]
