"""Choosing models."""

from fastapi import APIRouter

from .chosen_model import ChosenModel
from .protocol.models import ModelChoice, ModelStatus


def model_routes(model: ChosenModel) -> APIRouter:
    router = APIRouter()

    @router.get("/api/model")
    async def model_status() -> ModelStatus:
        return model.status()

    @router.put("/api/model")
    async def choose_model(choice: ModelChoice) -> ModelStatus:
        await model.choose(choice)
        return model.status()

    @router.post("/api/model/list")
    async def model_names(choice: ModelChoice) -> list[str]:
        return await model.names(choice)

    return router
