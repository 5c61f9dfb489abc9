"""The server, put together. `protocol/` lists its routes, with what each takes and gives."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException as RouteError

from ...runtime.errors import NoSuchStoryError, NoSuchWorkError, RefusedError, StoreError
from ...runtime.events import Failure
from ...runtime.jobs import Jobs
from ...runtime.models import Connection, ModelError, ModelSettings
from ...runtime.models.chosen import ChosenModels
from ...runtime.store import Store
from ...spec.problems import LoadError
from .deleted_routes import deleted_routes
from .frame import frame_routes
from .guard import Guard
from .imports import import_routes
from .journal import journal_routes
from .library_routes import library_routes
from .media import media_response
from .model_routes import model_routes
from .open_stories import OpenStories
from .persona_routes import persona_routes
from .protocol.base import explain
from .shelf import Shelf
from .state_routes import state_routes
from .story_routes import story_routes
from .studio import Workshop, studio_routes

WEB_APP = Path(__file__).resolve().parent.parent / "web" / "dist"


def create_app(
    store: Store,
    data_dir: Path,
    worlds: Sequence[Path] = (),
    connection: Connection | None = None,
    host: str = "127.0.0.1",
) -> FastAPI:
    shelf = Shelf(data_dir, worlds)
    model = ChosenModels(ModelSettings(data_dir), connection)
    stories = OpenStories(store, model.lineup, shelf)
    jobs = Jobs()

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # Asking starts a chosen model loading, so that it is ready by the first turn.
        model.status()
        yield
        await jobs.close()
        await stories.close()
        await model.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.add_middleware(Guard, host=host)
    explained = ModelError, StoreError, RefusedError, LoadError, RequestValidationError, RouteError
    for error in explained:
        app.add_exception_handler(error, _explain_failure)

    app.include_router(library_routes(shelf, store, model.lineup))
    app.include_router(deleted_routes(shelf, stories, store, data_dir))
    app.include_router(persona_routes(store))
    app.include_router(import_routes(shelf, store, data_dir))
    app.include_router(state_routes(stories))
    app.include_router(journal_routes(stories))
    app.include_router(story_routes(stories, store))
    app.include_router(model_routes(model))
    app.state.workshop = Workshop(store, shelf, stories, model, jobs, data_dir)
    for router in studio_routes(app.state.workshop):
        app.include_router(router)

    @app.get("/healthz")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    def media(story_id: str, name: str) -> Response:
        return media_response(name, store.media(story_id, name))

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


def _explain_failure(_request: Request, error: Exception) -> JSONResponse:
    match error:
        case RequestValidationError():
            status, failure = 422, Failure(code="bad-request", message=explain(error.errors()))
        case RouteError():
            status, failure = error.status_code, Failure(code="not-found", message=error.detail)
        case LoadError():
            code = error.problems[0].code
            status = 404 if code == "no-such-world" else 422
            first = error.problems[0]
            said = str(error) if first.file else f"{first.message} {first.hint}".strip()
            failure = Failure(code=code, message=said)
        case RefusedError():
            status, failure = 409, Failure(code=error.refusal.code, message=str(error))
        case NoSuchStoryError() | NoSuchWorkError():
            status, failure = 404, Failure.of(error)
        case _:
            status, failure = 400 if isinstance(error, ModelError) else 500, Failure.of(error)
    return JSONResponse(failure.model_dump(), status)
