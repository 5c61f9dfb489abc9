"""The server, put together. `protocol/` lists its routes, with what each takes and gives."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles

from ...runtime.hub.folders import compare_folders
from ...runtime.models import Connection, ModelSettings
from ...runtime.models.chosen import ChosenModels
from ...runtime.store import Store
from ...runtime.usage import ONLOOKERS
from . import (
    account_routes,
    allowance_routes,
    deleted_routes,
    imports,
    journal,
    library_routes,
    model_routes,
    monitoring,
    persona_routes,
    room_routes,
    state_routes,
    story_routes,
)
from .access import Anyone, DeniedError, closed_by_default
from .failures import explain_failures
from .frame import frame_routes
from .guard import Guard
from .monitoring import Metrics, Monitoring
from .relay import Relay
from .signing_in import SigningIn
from .site import Site
from .spaces import Spaces
from .studio.at_need import StudioAtNeed, studio_routers
from .studio.tasks import resumed

WEB_APP = Path(__file__).resolve().parent.parent / "web" / "dist"
_ON_LOOPBACK = Site()
_ROUTERS = (
    account_routes.router,
    allowance_routes.router,
    library_routes.router,
    deleted_routes.router,
    persona_routes.router,
    imports.router,
    state_routes.router,
    journal.router,
    room_routes.router,
    story_routes.router,
    model_routes.router,
    monitoring.router,
)


def create_app(
    store: Store,
    data_dir: Path,
    worlds: Sequence[Path] = (),
    connection: Connection | None = None,
    site: Site = _ON_LOOPBACK,
    *,
    studio_at_need: bool = False,
) -> FastAPI:
    model = ChosenModels(ModelSettings(data_dir), connection)
    spaces = Spaces(store, data_dir, worlds, model)
    sockets: set[object] = set()
    metrics = Metrics(
        sockets=("Websockets that browsers have open to this process.", sockets.__len__),
        stories=("Stories that are open in this process.", spaces.stories.__len__),
        stories_busy=("Those in which a move is under way.", lambda: spaces.stories.busy),
    )

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # Asking starts a chosen model loading, so that it is ready by the first turn.
        model.status()
        await spaces.hub.open()
        compare_folders(spaces.hub, data_dir)
        spaces.jobs.open(partial(resumed, spaces))
        ONLOOKERS.append(metrics.count_call)
        yield
        await spaces.close()
        ONLOOKERS.remove(metrics.count_call)

    app = FastAPI(lifespan=lifespan, openapi_url=None, dependencies=[Depends(closed_by_default)])
    app.state.metrics = metrics
    app.state.spaces, app.state.site = spaces, site
    studio = APIRouter()
    for router in () if studio_at_need else studio_routers():
        studio.include_router(router)
    # The one that is added last sees a request first.
    app.add_middleware(StudioAtNeed, router=studio)
    app.add_middleware(SigningIn, store=store, site=site)
    app.add_middleware(Guard, site=site)
    app.add_middleware(Monitoring, metrics=metrics)
    app.add_middleware(Relay, hub=spaces.hub, sockets=sockets, has_login=site.has_login)
    explain_failures(app)

    for router in (*_ROUTERS, studio):
        app.include_router(router)

    @app.get("/healthz")
    async def health(_user: Anyone) -> dict[str, str]:
        if spaces.stories.draining or not spaces.hub.connected:
            raise DeniedError(503, "unwell", "It is shutting down, or cannot reach its database.")
        return {"status": "ok"}

    app.include_router(frame_routes(WEB_APP))
    if WEB_APP.is_dir():
        # The Windows registry can map these to types that a browser will not run.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")
        app.mount("/", StaticFiles(directory=WEB_APP, html=True))
    else:
        missing = "The web app has not been built. Start Taleloom with `python3 scripts/run.py`."
        app.add_route("/", lambda _request: PlainTextResponse(missing, 503))
    return app
