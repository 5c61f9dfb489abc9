"""The builder's routes. `protocol/builds.py` lists them."""

import asyncio

from fastapi import APIRouter

from ....runtime.asking import refused
from ....runtime.models import ModelError
from ....runtime.models.model import OnProgress
from ....studio.agents import load_roster
from ....studio.builder import Builds, BuildStatus, estimate, following, run_build
from ..protocol.builds import (
    BuildBatch,
    BuilderOffer,
    BuildEstimate,
    BuildReport,
    BuildView,
    ConceptGraph,
    EstimateAsked,
    NewBuild,
    ResumeBuild,
)
from ..protocol.library import WorldCard
from .workshop import Workshop


def build_routes(workshop: Workshop) -> APIRouter:
    router = APIRouter(prefix="/api/studio")
    works, jobs, models, shelf = (
        workshop.store.works,
        workshop.jobs,
        workshop.models,
        workshop.shelf,
    )
    builds = Builds(works)
    # A cap must not be written, nor a build erased, while a run of it begins.
    turn = asyncio.Lock()

    def is_running(id: str) -> bool:
        return bool((job := jobs.get(_key(id))) and job.running)

    def view(status: BuildStatus, running: bool) -> BuildView:
        job = jobs.get(_key(status.id))
        failure = None if running else (job and job.failure) or status.failure
        loading = models.status().progress if running else None
        now = {"running": running, "failure": failure, "loading": loading}
        return BuildView.model_validate(dict(status) | now)

    def installed(id: str) -> WorldCard:
        return shelf.card(shelf.id_of(following.install_world(builds, id, workshop.data_dir)))

    def start(id: str) -> None:
        async def work(progress: OnProgress) -> None:
            await run_build(works, id, models.lineup, workshop.data_dir, progress)
            await shelf.in_turn(installed, id)

        jobs.start(_key(id), work)

    @router.get("/builder")
    async def offer() -> BuilderOffer:
        return following.offer(models, await asyncio.to_thread(load_roster, workshop.data_dir))

    @router.post("/builder/estimate")
    def estimated(asked: EstimateAsked) -> BuildEstimate:
        return estimate(asked.concepts, asked.prices, small=asked.small)

    @router.get("/builds")
    async def every_build() -> list[BuildView]:
        return [view(each, is_running(each.id)) for each in await asyncio.to_thread(builds.all)]

    @router.post("/builds")
    async def create(new: NewBuild) -> BuildView:
        if not (await offer()).model:
            raise ModelError("no-model", "No model has been chosen yet.", "Choose one to go on.")
        start(id := await asyncio.to_thread(builds.create, new.order, new.cap))
        return await read(id)

    @router.get("/builds/{id}")
    async def read(id: str) -> BuildView:
        # Asked first, or one that ends meanwhile would seem to have stopped short.
        running = is_running(id)
        return view(await asyncio.to_thread(builds.status, id), running)

    @router.delete("/builds/{id}")
    async def erase(id: str) -> list[BuildView]:
        async with turn:
            await jobs.cancel(_key(id))
            await asyncio.to_thread(builds.erase, id)
        return await every_build()

    @router.post("/builds/{id}/run")
    async def resume(id: str, asked: ResumeBuild) -> BuildView:
        async with turn:
            if (now := await read(id)).running:
                raise refused("Resuming", "the build is under way already")
            await asyncio.to_thread(builds.set_cap, id, asked.cap or now.cap)
            start(id)
        return await read(id)

    @router.delete("/builds/{id}/run")
    async def cancel(id: str) -> BuildView:
        await jobs.cancel(_key(id))
        return await read(id)

    @router.get("/builds/{id}/batches")
    def batches(id: str) -> list[BuildBatch]:
        return following.batches(works, id)

    @router.get("/builds/{id}/graph")
    def graph(id: str) -> ConceptGraph:
        return builds.graph(id)

    @router.get("/builds/{id}/report")
    def report(id: str) -> BuildReport:
        return builds.report(id)

    @router.post("/builds/{id}/world")
    async def world(id: str) -> WorldCard:
        return await shelf.in_turn(installed, id)

    return router


def _key(id: str) -> str:
    return f"build:{id}"
