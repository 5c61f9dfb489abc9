"""The studio is a tenth of a server's memory, so one that is only played on never loads it."""

import asyncio
from importlib import import_module

from fastapi import APIRouter
from starlette.types import ASGIApp, Receive, Scope, Send


def studio_routers() -> tuple[APIRouter, ...]:
    return import_module(".routes", __package__).ROUTERS


class StudioAtNeed:
    """Fills `router` before the first request that is for the studio."""

    def __init__(self, app: ASGIApp, router: APIRouter) -> None:
        self._app, self._router = app, router

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._router.routes and scope.get("path", "").startswith("/api/studio"):
            routers = await asyncio.to_thread(studio_routers)
            # Another request may have done it meanwhile.
            for each in () if self._router.routes else routers:
                self._router.include_router(each)
        await self._app(scope, receive, send)
