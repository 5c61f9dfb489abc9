"""Saved personas. Every change answers with the whole list, since it may move the default."""

from uuid import UUID

from fastapi import APIRouter

from ...runtime.steps import new_id
from ...runtime.store import SavedPersona, Store
from .protocol.library import PersonaCard, PersonaDraft


def persona_routes(store: Store) -> APIRouter:
    router = APIRouter()

    @router.get("/api/personas")
    def list_personas() -> list[PersonaCard]:
        return [PersonaCard.model_validate(p, from_attributes=True) for p in store.personas.all()]

    @router.post("/api/personas")
    def add_persona(draft: PersonaDraft) -> list[PersonaCard]:
        return save_persona(UUID(new_id()), draft)

    @router.put("/api/personas/{id}")
    def save_persona(id: UUID, draft: PersonaDraft) -> list[PersonaCard]:
        store.personas.save(SavedPersona(str(id), draft.name, draft.description, draft.is_default))
        return list_personas()

    @router.delete("/api/personas/{id}")
    def delete_persona(id: UUID) -> list[PersonaCard]:
        store.personas.delete(str(id))
        return list_personas()

    return router
