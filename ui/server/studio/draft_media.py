"""The routes for the media of a world that is being edited."""

import asyncio
import tempfile
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from ....audio import builtin_sound
from ....runtime.events import Failure
from ....spec.problems import LoadError
from ....spec.sound import BUILTIN, BUILTIN_SOUNDS
from ....spec.world import World
from ....studio.editing import Home, media
from ....studio.editing.errors import refused
from ....studio.editing.examining import world_in
from ..media import media_response
from ..protocol.editing import MediaFile
from ..uploads import receive
from .workshop import Shop, Workshop

router = APIRouter(prefix="/api/studio/worlds/{id}/media")


def _drafted(shop: Workshop, id: str) -> tuple[Home, World]:
    home = shop.home(id)
    return home, world_in(shop.drafts.kept(home).files, home)


@router.get("")
def list_media(shop: Shop, id: str) -> list[MediaFile]:
    return media.list_media(*_drafted(shop, id))


@router.post("", response_model=MediaFile)
async def upload(shop: Shop, id: str, request: Request, name: str = "") -> MediaFile | Response:
    home = await asyncio.to_thread(shop.home, id)
    try:
        with tempfile.TemporaryDirectory(prefix="taleloom-") as folder:
            file = Path(folder, "upload")
            await receive(request, file, media.MAX_MEDIA_BYTES, "100 MB")
            return await shop.shelf.in_turn(media.add_media, home, name, file)
    except LoadError as error:
        if (first := error.problems[0]).code != "too-large":
            raise
        failure = Failure(code=first.code, message=f"{first.message} {first.hint}")
        return JSONResponse(failure.model_dump(), 413)
    except OSError as error:
        raise refused("bad-media", "The file", f"it cannot be kept: {error.strerror}") from None
    except ClientDisconnect:
        raise refused("bad-media", "The file", "the upload was cut off") from None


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
