"""The routes for the media of a world that is being edited."""

import asyncio

from fastapi import APIRouter, Request, Response

from ....audio import builtin_sound
from ....spec.sound import BUILTIN, BUILTIN_SOUNDS
from ....spec.world import World
from ....studio.editing import Home, media
from ....studio.editing.examining import world_in
from ..media import media_response
from ..protocol.editing import MediaFile
from ..uploads import uploaded
from .workshop import Shop, Workshop

router = APIRouter(prefix="/api/studio/worlds/{id}/media")


def _drafted(shop: Workshop, id: str) -> tuple[Home, World]:
    home = shop.home(id)
    return home, world_in(shop.drafts.kept(home).files, home)


@router.get("")
def list_media(shop: Shop, id: str) -> list[MediaFile]:
    return media.list_media(*_drafted(shop, id))


@router.post("")
async def upload(shop: Shop, id: str, request: Request, name: str = "") -> MediaFile:
    home = await asyncio.to_thread(shop.home, id)
    async with uploaded(request, media.MAX_MEDIA_BYTES, "100 MB") as file:
        return await shop.shelf.in_turn(media.add_media, home, name, file)


@router.get("/file")
def preview(shop: Shop, id: str, name: str) -> Response:
    if name.startswith(BUILTIN) and (sound := name.removeprefix(BUILTIN)) in BUILTIN_SOUNDS:
        return media_response("builtin.wav", builtin_sound(sound))
    home = shop.home(id)
    is_own = not home.lone or name in media.media_names(*_drafted(shop, id))
    return media_response(name, media.read_media(home, name) if is_own else None)


@router.delete("/file", status_code=204)
def delete(shop: Shop, id: str, name: str) -> None:
    media.delete_media(shop.home(id), name)
