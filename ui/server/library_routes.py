"""The library: worlds, and the stories played in them."""

import asyncio

from fastapi import APIRouter, Response

from ...runtime.models.roles import ModelSource
from ...runtime.steps import Persona, Setup
from ...runtime.store import Store
from ...runtime.story import Story
from ...spec.values import whole
from .media import media_response
from .protocol.library import NewStory, StoryCard, WorldCard
from .shelf import Shelf


def library_routes(shelf: Shelf, store: Store, models: ModelSource) -> APIRouter:
    router = APIRouter()

    @router.get("/api/worlds")
    def list_worlds() -> list[WorldCard]:
        return shelf.cards()

    @router.get("/api/worlds/{id}/cover")
    def cover(id: str) -> Response:
        package = shelf.load(id)
        read = package.media.get(package.world.cover)
        return media_response(package.world.cover, read() if read else None)

    @router.get("/api/stories")
    def list_stories() -> list[StoryCard]:
        rows = store.catalog.summaries()
        return [StoryCard.model_validate(row, from_attributes=True) for row in rows]

    @router.post("/api/stories")
    async def begin_story(new: NewStory) -> StoryCard:
        package = await asyncio.to_thread(shelf.load, new.world)
        persona = Persona(whole(new.name).strip(), whole(new.description).strip())
        story = await Story.begin(
            store, package, models, Setup(persona=persona), new.world, new.greeting
        )
        return next(card for card in await asyncio.to_thread(list_stories) if card.id == story.id)

    return router
