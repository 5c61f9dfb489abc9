"""Deleting stories and worlds, and the place where they wait to be restored or erased."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter

from ...runtime.errors import NoSuchStoryError
from ...runtime.installed import DeletedWorld, deleted_worlds, purge_world, restore_world
from ...runtime.store import Store, Summary
from ...spec.problems import LoadError
from ...studio.editing import Drafts
from .open_stories import OpenStories
from .protocol.library import Deleted
from .shelf import Shelf
from .studio.trials import erase_trials

KEPT_SECONDS = 30 * 24 * 60 * 60


def deleted_routes(shelf: Shelf, stories: OpenStories, store: Store, data_dir: Path) -> APIRouter:
    router, drafts = APIRouter(), Drafts(store.works, data_dir)

    def of_world(world: DeletedWorld) -> Deleted:
        card = shelf.card_at(world.path)
        expires_at = world.deleted_at + KEPT_SECONDS
        excerpt = card.description[:200]
        return Deleted(
            id=world.id, kind="world", name=card.name, excerpt=excerpt, expires_at=expires_at
        )

    def find_world(id: str) -> DeletedWorld | None:
        return next((world for world in deleted_worlds(data_dir) if world.id == id), None)

    def delete(id: str) -> Deleted:
        path, world = shelf.path(id), shelf.delete(id)
        drafts.move(path, world.path)
        return of_world(world)

    def restore(id: str) -> None:
        if world := find_world(id):
            drafts.move(world.path, restore_world(world, data_dir))
        else:
            store.catalog.restore(id)

    def purge(id: str) -> None:
        if world := find_world(id):
            purge_world(world)
            drafts.erase(world.path)
        else:
            store.catalog.purge(id)

    def unexpired() -> list[Deleted]:
        found = [*map(of_world, deleted_worlds(data_dir)), *map(_of_story, store.catalog.deleted())]
        now = time.time()
        for each in found:
            # A folder that cannot be erased today must not keep the library from opening.
            with suppress(LoadError, NoSuchStoryError):
                if each.expires_at <= now:
                    purge(each.id)
        kept = (each for each in found if each.expires_at > now)
        return sorted(kept, key=lambda each: -each.expires_at)

    @router.delete("/api/worlds/{id}")
    async def delete_world(id: str) -> Deleted:
        deleted = await shelf.in_turn(delete, id)
        await erase_trials(store, stories, id, kept=0)
        return deleted

    @router.delete("/api/stories/{id}")
    async def delete_story(id: str) -> Deleted:
        await stories.delete(id)
        return _of_story(await asyncio.to_thread(store.catalog.summary, id))

    @router.get("/api/deleted")
    async def list_deleted() -> list[Deleted]:
        return await shelf.in_turn(unexpired)

    @router.post("/api/deleted/{id}/restore")
    async def restore_deleted(id: str) -> None:
        await shelf.in_turn(restore, id)

    @router.delete("/api/deleted/{id}")
    async def purge_deleted(id: str) -> None:
        await shelf.in_turn(purge, id)

    return router


def _of_story(story: Summary) -> Deleted:
    return Deleted(
        id=story.id,
        kind="story",
        name=story.title or story.name,
        excerpt=story.excerpt,
        expires_at=(story.deleted_at or 0) + KEPT_SECONDS,
    )
