"""Choosing models, and how they narrate."""

from typing import Annotated

from fastapi import APIRouter, Depends

from ...runtime.models import PRESETS, Connection, ModelSettings, list_models
from ...runtime.models.aids import Aid
from ...runtime.models.automatic import Plan
from ...runtime.models.chosen import ChosenModels
from ...runtime.models.pool import Keyed
from ...runtime.models.roles import ROLES, ModelRole
from ...runtime.models.settings import tidy_key
from ...runtime.models.status import ModelStatus, ModelTrial
from ...runtime.store import User
from .access import owner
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
from .spaces import AllSpaces, Own

# All routes are `async`, which keeps one change of the file from overlapping another.
router = APIRouter()


async def _chosen(spaces: AllSpaces, _user: Annotated[User, Depends(owner)]) -> ChosenModels:
    return spaces.models


# A route's argument, which keeps out all but the owner.
Chosen = Annotated[ChosenModels, Depends(_chosen)]


def _keyed(models: ChosenModels, choice: ModelChoice) -> Keyed:
    connection = _connection(choice)
    if choice.key == "" or not connection.address:
        return Keyed(connection, None)
    return Keyed(connection, tidy_key(choice.key) or models.settings.key_for(connection))


def _saved(models: ChosenModels) -> SavedSettings:
    models.refresh()
    return _describe(models.settings, models.override)


@router.get("/api/model")
async def model_status(space: Own) -> ModelStatus:
    return space.model_status()


@router.put("/api/model")
async def choose_model(models: Chosen, choice: ModelChoice) -> ModelStatus:
    wanted = _keyed(models, choice)
    if wanted.connection.address:
        await models.test(wanted)
    models.settings.choose(wanted.connection, choice.key)
    if not wanted.connection.images:
        models.narrator_chosen()
    return models.status()


@router.post("/api/model/list")
async def model_names(models: Chosen, choice: ModelChoice) -> list[str]:
    return await list_models(*_keyed(models, choice))


@router.post("/api/model/test")
async def test_model(models: Chosen, choice: ModelChoice) -> ModelTrial:
    return await models.test(_keyed(models, choice))


@router.get("/api/settings")
async def saved_settings(models: Chosen) -> SavedSettings:
    return _saved(models)


@router.put("/api/settings/connections")
async def save_connection(models: Chosen, named: NamedChoice) -> SavedSettings:
    models.settings.save(_connection(named.choice), named.choice.key, named.name, named.replaces)
    return _saved(models)


@router.delete("/api/settings/connections")
async def remove_connection(models: Chosen, name: str) -> SavedSettings:
    models.settings.remove(name)
    return _saved(models)


@router.put("/api/settings/roles/{role}")
async def assign_role(models: Chosen, role: ModelRole, assignment: Assignment) -> SavedSettings:
    models.settings.assign(role, assignment.connection)
    if role == "narrator":
        models.narrator_chosen()
    return _saved(models)


@router.put("/api/settings/fallback")
async def assign_fallback(models: Chosen, assignment: Assignment) -> SavedSettings:
    models.settings.fall_back_on(assignment.connection)
    return _saved(models)


@router.put("/api/settings/aids/{aid}")
async def switch_aid(models: Chosen, aid: Aid, change: AidChange) -> SavedSettings:
    models.settings.switch(aid, change.setting)
    return _saved(models)


@router.patch("/api/settings/narration")
async def change_narration(models: Chosen, change: NarrationChange) -> SavedSettings:
    models.settings.prefer(change.changes)
    return _saved(models)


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
