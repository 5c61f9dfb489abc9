"""The library: worlds, and the stories played in them."""

import asyncio

from fastapi import APIRouter, Depends, Request, Response

from ...runtime.archive import copy_story
from ...runtime.greetings import greeting_previews
from ...runtime.steps import Persona, Setup
from ...runtime.story import Story
from .covers import cover_response
from .protocol.library import GreetingCard, NewStory, StoryCard, StoryTitle, WorldCard, WorldName
from .signing_in import require_login, site_of
from .spaces import Own, Space

router = APIRouter()


def _story_card(space: Space, id: str) -> StoryCard:
    return StoryCard.model_validate(space.store.catalog.summary(id), from_attributes=True)


@router.get("/api/worlds")
def list_worlds(space: Own, request: Request) -> list[WorldCard]:
    return space.library.cards(site_of(request).has_login)


@router.get("/api/worlds/{id}/cover")
def cover(space: Own, id: str, request: Request) -> Response:
    tag = f'"{space.library.version(id)}"'
    if request.headers.get("if-none-match") == tag:
        response = Response(status_code=304)
    else:
        response = cover_response(*space.library.cover(id))
    response.headers["etag"] = tag
    return response


@router.get("/api/worlds/{id}/greetings")
def greetings(space: Own, id: str, name: str = "") -> list[GreetingCard]:
    package = space.library.load_for_play(id, with_media=False)
    previews = greeting_previews(package, name.strip())
    return [GreetingCard(name=name, text=text) for name, text in previews]


@router.patch("/api/worlds/{id}")
async def rename_world(space: Own, id: str, new: WorldName) -> WorldCard:
    return await space.shelf.in_turn(space.shelf.rename, id, new.name)


@router.post("/api/worlds/{id}/copies")
async def duplicate_world(space: Own, id: str, new: WorldName) -> WorldCard:
    return await space.shelf.in_turn(space.shelf.copy, id, new.name)


@router.put("/api/worlds/{id}/publication", dependencies=[Depends(require_login)])
async def publish_world(space: Own, id: str) -> None:
    await space.shelf.in_turn(space.library.publish, id)


@router.delete("/api/worlds/{id}/publication")
def withdraw_world(space: Own, id: str) -> None:
    space.library.withdraw(id)


@router.get("/api/stories")
def list_stories(space: Own) -> list[StoryCard]:
    rows = space.store.catalog.summaries()
    return [StoryCard.model_validate(row, from_attributes=True) for row in rows]


@router.post("/api/stories")
async def begin_story(space: Own, new: NewStory) -> StoryCard:
    package = await asyncio.to_thread(space.library.load_for_play, new.world)
    setup = Setup(persona=Persona(new.name, new.description))
    story = await Story.begin(
        space.store, package, space.models.lineup, setup, new.world, new.greeting
    )
    return await asyncio.to_thread(_story_card, space, story.id)


@router.patch("/api/stories/{id}")
def rename_story(space: Own, id: str, new: StoryTitle) -> StoryCard:
    space.store.catalog.rename(id, new.title)
    return _story_card(space, id)


@router.post("/api/stories/{id}/copies")
def duplicate_story(space: Own, id: str, new: StoryTitle | None = None) -> StoryCard:
    copy = copy_story(space.store, id)
    return rename_story(space, copy, new) if new else _story_card(space, copy)
