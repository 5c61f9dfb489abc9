"""The library: worlds, and the stories played in them."""

import asyncio

from fastapi import APIRouter, Request, Response

from ...runtime.archive import copy_story
from ...runtime.greetings import greeting_previews
from ...runtime.models.roles import ModelSource
from ...runtime.steps import Persona, Setup
from ...runtime.store import Store
from ...runtime.story import Story
from .covers import cover_response
from .protocol.library import GreetingCard, NewStory, StoryCard, StoryTitle, WorldCard, WorldName
from .shelf import Shelf


def library_routes(shelf: Shelf, store: Store, models: ModelSource) -> APIRouter:
    router = APIRouter()

    def story_card(id: str) -> StoryCard:
        return StoryCard.model_validate(store.catalog.summary(id), from_attributes=True)

    @router.get("/api/worlds")
    def list_worlds() -> list[WorldCard]:
        return shelf.cards()

    @router.get("/api/worlds/{id}/cover")
    def cover(id: str, request: Request) -> Response:
        tag = f'"{shelf.version(id)}"'
        if request.headers.get("if-none-match") == tag:
            response = Response(status_code=304)
        else:
            response = cover_response(*shelf.cover(id))
        response.headers["etag"] = tag
        return response

    @router.get("/api/worlds/{id}/greetings")
    def greetings(id: str, name: str = "") -> list[GreetingCard]:
        previews = greeting_previews(shelf.load(id), name.strip())
        return [GreetingCard(name=name, text=text) for name, text in previews]

    @router.patch("/api/worlds/{id}")
    async def rename_world(id: str, new: WorldName) -> WorldCard:
        return await shelf.in_turn(shelf.rename, id, new.name)

    @router.post("/api/worlds/{id}/copies")
    async def duplicate_world(id: str, new: WorldName) -> WorldCard:
        return await shelf.in_turn(shelf.copy, id, new.name)

    @router.get("/api/stories")
    def list_stories() -> list[StoryCard]:
        rows = store.catalog.summaries()
        return [StoryCard.model_validate(row, from_attributes=True) for row in rows]

    @router.post("/api/stories")
    async def begin_story(new: NewStory) -> StoryCard:
        package = await asyncio.to_thread(shelf.load, new.world)
        setup = Setup(persona=Persona(new.name, new.description))
        story = await Story.begin(store, package, models, setup, new.world, new.greeting)
        return await asyncio.to_thread(story_card, story.id)

    @router.patch("/api/stories/{id}")
    def rename_story(id: str, new: StoryTitle) -> StoryCard:
        store.catalog.rename(id, new.title)
        return story_card(id)

    @router.post("/api/stories/{id}/copies")
    def duplicate_story(id: str, new: StoryTitle | None = None) -> StoryCard:
        copy = copy_story(store, id)
        return rename_story(copy, new) if new else story_card(copy)

    return router
