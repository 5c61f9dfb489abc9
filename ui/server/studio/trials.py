"""The routes that play a draft: by hand, and by its playtests."""

import asyncio

from fastapi import APIRouter

from ....runtime.errors import NoSuchStoryError
from ....runtime.state_view import StateView, VariableView
from ....runtime.steps import Persona, Setup
from ....runtime.store.catalog import TRIAL
from ....runtime.story import Story
from ....spec.package import Package
from ....studio.editing import Texts, package_of
from ....studio.editing.errors import refused
from ....studio.editing.home import is_playtest
from ....studio.editing.playtests import run_playtest
from ..protocol.editing import NewTrial, PlaytestResult, RunPlaytests, TrialMoved
from ..protocol.library import StoryCard
from .old_trials import erase_trials
from .workshop import Shop, Workshop

# Of one world. More than one, since another tab may be in the middle of its own.
_MOST_KEPT = 3


router = APIRouter(prefix="/api/studio/worlds/{id}")


def _drafted(shop: Workshop, id: str) -> tuple[Package, Texts]:
    home = shop.home(id)
    files = shop.drafts.kept(home).files
    return package_of(files, home), files


@router.post("/stories")
async def begin(shop: Shop, id: str, new: NewTrial) -> StoryCard:
    package, _ = await asyncio.to_thread(_drafted, shop, id)
    setup, models = Setup(persona=Persona(new.name, "")), shop.models.lineup
    story = await Story.begin(shop.store, package, models, setup, TRIAL + id, new.greeting)
    await erase_trials(shop, id, kept=_MOST_KEPT)
    summary = await asyncio.to_thread(shop.store.catalog.summary, story.id)
    return StoryCard.model_validate(summary, from_attributes=True)


async def _require_trial(shop: Workshop, id: str, story_id: str) -> None:
    if (await asyncio.to_thread(shop.store.catalog.summary, story_id)).world != TRIAL + id:
        raise NoSuchStoryError("This draft has no such story.")


@router.get("/stories/{story_id}/state")
async def state(shop: Shop, id: str, story_id: str) -> list[VariableView]:
    await _require_trial(shop, id, story_id)
    async with shop.open(story_id) as story:
        return StateView(story.world, "creator").variables(story.state)


@router.put("/stories/{story_id}")
async def move_on(shop: Shop, id: str, story_id: str) -> TrialMoved:
    await _require_trial(shop, id, story_id)
    package, _ = await asyncio.to_thread(_drafted, shop, id)
    async with shop.open(story_id) as story:
        return TrialMoved(changed=await story.change_world(package))


@router.post("/playtests")
async def playtests(shop: Shop, id: str, asked: RunPlaytests) -> list[PlaytestResult]:
    package, files = await asyncio.to_thread(_drafted, shop, id)
    known = sorted(filter(is_playtest, files))
    if unknown := [name for name in asked.files if name not in known]:
        raise refused("not-possible", f"Running {unknown[0][:200]}", "there is no such playtest")
    return [await run_playtest(package, name, files[name]) for name in asked.files or known]
