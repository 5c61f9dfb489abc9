"""Saved personas. Every change answers with the whole list, since it may move the default."""

from uuid import UUID

from fastapi import APIRouter

from ...runtime.steps import new_id
from ...runtime.store import SavedPersona
from .protocol.library import PersonaCard, PersonaDraft
from .spaces import Own

router = APIRouter()


@router.get("/api/personas")
def list_personas(space: Own) -> list[PersonaCard]:
    return [PersonaCard.model_validate(p, from_attributes=True) for p in space.store.personas.all()]


@router.post("/api/personas")
def add_persona(space: Own, draft: PersonaDraft) -> list[PersonaCard]:
    return save_persona(space, UUID(new_id()), draft)


@router.put("/api/personas/{id}")
def save_persona(space: Own, id: UUID, draft: PersonaDraft) -> list[PersonaCard]:
    space.store.personas.save(
        SavedPersona(str(id), draft.name, draft.description, draft.is_default)
    )
    return list_personas(space)


@router.delete("/api/personas/{id}")
def delete_persona(space: Own, id: UUID) -> list[PersonaCard]:
    space.store.personas.delete(str(id))
    return list_personas(space)
