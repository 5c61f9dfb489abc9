"""Choosing models, and how they narrate."""

from fastapi import APIRouter

from ...runtime.models import PRESETS, Connection, ModelSettings, list_models
from ...runtime.models.aids import Aid
from ...runtime.models.automatic import Plan
from ...runtime.models.chosen import ChosenModels
from ...runtime.models.pool import Keyed
from ...runtime.models.roles import ROLES, ModelRole
from ...runtime.models.settings import tidy_key
from ...runtime.models.status import ModelStatus, ModelTrial
from .protocol.models import (
    AidChange,
    Assignment,
    ConnectionCard,
    ModelChoice,
    NamedChoice,
    NarrationChange,
    PresetCard,
    RoleCard,
    SavedSettings,
)


def model_routes(models: ChosenModels) -> APIRouter:
    """All are `async`, which keeps one change of the file from overlapping another."""
    router = APIRouter()
    settings = models.settings

    def keyed(choice: ModelChoice) -> Keyed:
        connection = _connection(choice)
        if choice.key == "" or not connection.address:
            return Keyed(connection, None)
        return Keyed(connection, tidy_key(choice.key) or settings.key_for(connection))

    def saved() -> SavedSettings:
        models.refresh()
        return _describe(settings, models.override)

    @router.get("/api/model")
    async def model_status() -> ModelStatus:
        return models.status()

    @router.put("/api/model")
    async def choose_model(choice: ModelChoice) -> ModelStatus:
        wanted = keyed(choice)
        if wanted.connection.address:
            await models.test(wanted)
        settings.choose(wanted.connection, choice.key)
        if not wanted.connection.images:
            models.narrator_chosen()
        return models.status()

    @router.post("/api/model/list")
    async def model_names(choice: ModelChoice) -> list[str]:
        return await list_models(*keyed(choice))

    @router.post("/api/model/test")
    async def test_model(choice: ModelChoice) -> ModelTrial:
        return await models.test(keyed(choice))

    @router.get("/api/settings")
    async def saved_settings() -> SavedSettings:
        return saved()

    @router.put("/api/settings/connections")
    async def save_connection(named: NamedChoice) -> SavedSettings:
        settings.save(_connection(named.choice), named.choice.key, named.name, named.replaces)
        return saved()

    @router.delete("/api/settings/connections")
    async def remove_connection(name: str) -> SavedSettings:
        settings.remove(name)
        return saved()

    @router.put("/api/settings/roles/{role}")
    async def assign_role(role: ModelRole, assignment: Assignment) -> SavedSettings:
        settings.assign(role, assignment.connection)
        if role == "narrator":
            models.narrator_chosen()
        return saved()

    @router.put("/api/settings/fallback")
    async def assign_fallback(assignment: Assignment) -> SavedSettings:
        settings.fall_back_on(assignment.connection)
        return saved()

    @router.put("/api/settings/aids/{aid}")
    async def switch_aid(aid: Aid, change: AidChange) -> SavedSettings:
        settings.switch(aid, change.setting)
        return saved()

    @router.patch("/api/settings/narration")
    async def change_narration(change: NarrationChange) -> SavedSettings:
        settings.prefer(change.changes)
        return saved()

    return router


def _connection(choice: ModelChoice) -> Connection:
    return Connection.checked(**choice.model_dump(exclude={"key"}, exclude_none=True))


def _describe(settings: ModelSettings, override: Connection | None) -> SavedSettings:
    def card(name: str, connection: Connection) -> ConnectionCard:
        key = settings.key_state(connection)
        return ConnectionCard(name=name, connection=connection, address=connection.address, key=key)

    choices = settings.read()
    plan = Plan(choices, override)
    return SavedSettings(
        connections=[card(*named) for named in choices.connections.items()],
        override=override and card(override.model, override),
        roles=[RoleCard(id=role, connection=choices.roles.get(role)) for role in ROLES],
        fallback=choices.fallback,
        narration=choices.narration,
        aids=list(plan.cards.values()),
        calls=plan.calls(),
        presets=[
            PresetCard(
                id=id,
                label=preset.label,
                base_url=preset.base_url or "",
                needs_key=preset.needs_key,
                has_key=bool(preset.base_url and settings.key_for(Connection(model="", preset=id))),
            )
            for id, preset in PRESETS.items()
        ],
    )
