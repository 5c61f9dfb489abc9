"""The routes. `protocol.py` lists them, with what each takes and gives."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException as RouteError

from ...audio import builtin_sound
from ...runtime.errors import NoSuchStoryError, StoreError
from ...runtime.events import Failure
from ...runtime.models import Connection, ModelError
from ...runtime.steps import Persona, Setup
from ...runtime.store import Store
from ...runtime.story import Story
from ...spec.problems import LoadError
from ...spec.sound import BUILTIN, BUILTIN_SOUNDS
from ...spec.values import whole
from .chosen_model import ChosenModel
from .frame import frame_routes
from .guard import Guard
from .imports import import_routes
from .open_stories import OpenStories
from .protocol import ModelChoice, ModelStatus, NewStory, StoryCard, WorldCard, explain
from .shelf import Shelf
from .websocket import attend

WEB_APP = Path(__file__).resolve().parent.parent / "web" / "dist"


def create_app(
    store: Store,
    data_dir: Path,
    worlds: Sequence[Path] = (),
    connection: Connection | None = None,
    host: str = "127.0.0.1",
) -> FastAPI:
    shelf = Shelf(data_dir, worlds)
    model = ChosenModel(data_dir, connection)
    stories = OpenStories(store, model.get)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # Asking starts a chosen model loading, so that it is ready by the first turn.
        model.status()
        yield
        await stories.close()
        await model.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.add_middleware(Guard, host=host)
    for error in (ModelError, StoreError, LoadError, RequestValidationError, RouteError):
        app.add_exception_handler(error, _explain_failure)

    app.include_router(import_routes(shelf, store, data_dir))

    @app.get("/healthz")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/api/worlds")
    def list_worlds() -> list[WorldCard]:
        return shelf.cards()

    @app.get("/api/worlds/{id}/cover")
    def cover(id: str) -> Response:
        package = shelf.load(id)
        read = package.media.get(package.world.cover)
        return _media(package.world.cover, read() if read else None)

    @app.get("/api/stories")
    def list_stories() -> list[StoryCard]:
        return [StoryCard.model_validate(row, from_attributes=True) for row in store.summaries()]

    @app.post("/api/stories")
    async def begin_story(new: NewStory) -> StoryCard:
        package = await asyncio.to_thread(shelf.load, new.world)
        persona = Persona(whole(new.name).strip(), whole(new.description).strip())
        story = await Story.begin(store, package, model.get, Setup(persona=persona), new.world)
        return next(card for card in await asyncio.to_thread(list_stories) if card.id == story.id)

    @app.get("/api/stories/{story_id}/tracks")
    async def track(story_id: str, id: str) -> Response:
        async with stories.open(story_id) as story:
            found = story.world.audio.tracks.get(id)
        sound = found.sound if found else ""
        if sound.startswith(BUILTIN) and (name := sound.removeprefix(BUILTIN)) in BUILTIN_SOUNDS:
            return _media("builtin.wav", await asyncio.to_thread(builtin_sound, name))
        return _media(sound, await asyncio.to_thread(store.media, story_id, sound))

    @app.get("/api/stories/{story_id}/media")
    def media(story_id: str, name: str) -> Response:
        return _media(name, store.media(story_id, name))

    @app.websocket("/api/stories/{id}/socket")
    async def socket(websocket: WebSocket, id: str) -> None:
        await attend(websocket, stories, id)

    @app.get("/api/model")
    async def model_status() -> ModelStatus:
        return model.status()

    @app.put("/api/model")
    async def choose_model(choice: ModelChoice) -> ModelStatus:
        await model.choose(choice)
        return model.status()

    @app.post("/api/model/list")
    async def model_names(choice: ModelChoice) -> list[str]:
        return await model.names(choice)

    app.include_router(frame_routes(WEB_APP, media))
    if WEB_APP.is_dir():
        # The Windows registry can map these to types that a browser will not run.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")
        app.mount("/", StaticFiles(directory=WEB_APP, html=True))
    else:
        missing = "The web app has not been built. Start Taleloom with `python3 scripts/run.py`."
        app.add_route("/", lambda _request: PlainTextResponse(missing, 503))
    return app


def _media(name: str, content: bytes | None) -> Response:
    """A stranger's file. The sandbox keeps an SVG that is opened as a page from running."""
    if content is None:
        raise HTTPException(404, "The world has no such file.")
    kind = mimetypes.guess_type(name)[0] or ""
    kind = (
        kind
        if kind.startswith(("image/", "audio/", "video/", "font/"))
        else "application/octet-stream"
    )
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return Response(content, media_type=kind, headers={"content-security-policy": policy})


def _explain_failure(_request: Request, error: Exception) -> JSONResponse:
    match error:
        case RequestValidationError():
            status, failure = 422, Failure(code="bad-request", message=explain(error.errors()))
        case RouteError():
            status, failure = error.status_code, Failure(code="not-found", message=error.detail)
        case LoadError():
            code = error.problems[0].code
            status = 404 if code == "no-such-world" else 422
            failure = Failure(code=code, message=str(error))
        case NoSuchStoryError():
            status, failure = 404, Failure.of(error)
        case _:
            status, failure = 400 if isinstance(error, ModelError) else 500, Failure.of(error)
    return JSONResponse(failure.model_dump(), status)
