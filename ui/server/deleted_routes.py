"""Deleting stories and worlds, and the place where they wait to be restored or erased."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter

from ...runtime.errors import NoSuchStoryError
from ...runtime.installed import DeletedWorld, deleted_worlds, purge_world, restore_world
from ...runtime.store import Summary
from ...spec.problems import LoadError
from .protocol.library import Deleted
from .studio.old_trials import erase_trials
from .studio.workshop import Shop, Workshop

KEPT_SECONDS = 30 * 24 * 60 * 60


router = APIRouter()


def _of_world(shop: Workshop, world: DeletedWorld) -> Deleted:
    card = shop.shelf.card_at(world.path)
    expires_at = world.deleted_at + KEPT_SECONDS
    excerpt = card.description[:200]
    return Deleted(
        id=world.id, kind="world", name=card.name, excerpt=excerpt, expires_at=expires_at
    )


def _find_world(shop: Workshop, id: str) -> DeletedWorld | None:
    return next((world for world in deleted_worlds(shop.data_dir) if world.id == id), None)


def _delete(shop: Workshop, id: str) -> Deleted:
    path, world = shop.shelf.path(id), shop.shelf.delete(id)
    shop.drafts.move(path, world.path)
    return _of_world(shop, world)


def _restore(shop: Workshop, id: str) -> None:
    if world := _find_world(shop, id):
        shop.drafts.move(world.path, restore_world(world, shop.data_dir))
    else:
        shop.store.catalog.restore(id)


def _purge(shop: Workshop, id: str) -> None:
    if world := _find_world(shop, id):
        purge_world(world)
        shop.drafts.erase(world.path)
    else:
        shop.store.catalog.purge(id)


def _unexpired(shop: Workshop) -> list[Deleted]:
    found = [
        *(_of_world(shop, each) for each in deleted_worlds(shop.data_dir)),
        *map(_of_story, shop.store.catalog.deleted()),
    ]
    now = time.time()
    for each in found:
        # A folder that cannot be erased today must not keep the library from opening.
        with suppress(LoadError, NoSuchStoryError):
            if each.expires_at <= now:
                _purge(shop, each.id)
    kept = (each for each in found if each.expires_at > now)
    return sorted(kept, key=lambda each: -each.expires_at)


@router.delete("/api/worlds/{id}")
async def delete_world(shop: Shop, id: str) -> Deleted:
    deleted = await shop.shelf.in_turn(_delete, shop, id)
    await erase_trials(shop, id, kept=0)
    return deleted


@router.delete("/api/stories/{id}")
async def delete_story(shop: Shop, id: str) -> Deleted:
    await shop.stories.delete(shop, id)
    return _of_story(await asyncio.to_thread(shop.store.catalog.summary, id))


@router.get("/api/deleted")
async def list_deleted(shop: Shop) -> list[Deleted]:
    return await shop.shelf.in_turn(_unexpired, shop)


@router.post("/api/deleted/{id}/restore")
async def restore_deleted(shop: Shop, id: str) -> None:
    await shop.shelf.in_turn(_restore, shop, id)


@router.delete("/api/deleted/{id}")
async def purge_deleted(shop: Shop, id: str) -> None:
    await shop.shelf.in_turn(_purge, shop, id)


def _of_story(story: Summary) -> Deleted:
    return Deleted(
        id=story.id,
        kind="story",
        name=story.title or story.name,
        excerpt=story.excerpt,
        expires_at=(story.deleted_at or 0) + KEPT_SECONDS,
    )
