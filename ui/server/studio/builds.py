"""The builder's routes. `protocol/builds.py` lists them."""

import asyncio

from fastapi import APIRouter

from ....runtime.asking import refused
from ....runtime.models import ModelError
from ....runtime.models.model import OnProgress
from ....studio.agents import load_roster
from ....studio.builder import Builds, estimate, following, run_build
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
from ..spaces import SERVER_MODEL
from .tasks import Task
from .workshop import Shop, Workshop

router = APIRouter(prefix="/api/studio")
# A cap must not be written, nor a build erased, while a run of it begins.
_turn = asyncio.Lock()


async def _view(shop: Workshop, id: str) -> BuildView:
    # Asked first, or one that ends meanwhile would seem to have stopped short.
    job = await asyncio.to_thread(shop.jobs.get, _key(id))
    running = bool(job and job.running)
    status = await asyncio.to_thread(_builds(shop).status, id)
    failure = None if running else (job and job.failure) or status.failure
    loading = shop.model_status().progress if running else None
    now = {"running": running, "failure": failure, "loading": loading}
    return BuildView.model_validate(dict(status) | now)


def _installed(shop: Workshop, id: str) -> WorldCard:
    return shop.shelf.card(
        shop.shelf.id_of(following.install_world(_builds(shop), id, shop.data_dir))
    )


class _Building(Task):
    kind = "build"
    id: str

    async def run(self, shop: Workshop, progress: OnProgress) -> None:
        await run_build(shop.store.works, self.id, shop.models.lineup, shop.data_dir, progress)
        await shop.shelf.in_turn(_installed, shop, self.id)


@router.get("/builder")
async def offer(shop: Shop) -> BuilderOffer:
    made = following.offer(shop.models, await asyncio.to_thread(load_roster, shop.data_dir))
    is_veiled = made.model and shop.user.role != "owner"
    return made.model_copy(update={"model": SERVER_MODEL}) if is_veiled else made


@router.post("/builder/estimate")
def estimated(asked: EstimateAsked) -> BuildEstimate:
    return estimate(asked.concepts, asked.prices, small=asked.small)


@router.get("/builds")
async def every_build(shop: Shop) -> list[BuildView]:
    return [await _view(shop, each.id) for each in await asyncio.to_thread(_builds(shop).all)]


@router.post("/builds")
async def create(shop: Shop, new: NewBuild) -> BuildView:
    if not (await offer(shop)).model:
        raise ModelError("no-model", "No model has been chosen yet.", "Choose one to go on.")
    id = await asyncio.to_thread(_builds(shop).create, new.order, new.cap)
    await _Building(id=id).start(shop, _key(id))
    return await read(shop, id)


@router.get("/builds/{id}")
async def read(shop: Shop, id: str) -> BuildView:
    return await _view(shop, id)


@router.delete("/builds/{id}")
async def erase(shop: Shop, id: str) -> list[BuildView]:
    async with _turn:
        await shop.jobs.cancel(_key(id))
        await asyncio.to_thread(_builds(shop).erase, id)
    return await every_build(shop)


@router.post("/builds/{id}/run")
async def resume(shop: Shop, id: str, asked: ResumeBuild) -> BuildView:
    async with _turn:
        if (now := await read(shop, id)).running:
            raise refused("Resuming", "the build is under way already")
        await asyncio.to_thread(_builds(shop).set_cap, id, asked.cap or now.cap)
        await _Building(id=id).start(shop, _key(id))
    return await read(shop, id)


@router.delete("/builds/{id}/run")
async def cancel(shop: Shop, id: str) -> BuildView:
    await shop.jobs.cancel(_key(id))
    return await read(shop, id)


@router.get("/builds/{id}/batches")
def batches(shop: Shop, id: str) -> list[BuildBatch]:
    return following.batches(shop.store.works, id)


@router.get("/builds/{id}/graph")
def graph(shop: Shop, id: str) -> ConceptGraph:
    return _builds(shop).graph(id)


@router.get("/builds/{id}/report")
def report(shop: Shop, id: str) -> BuildReport:
    return _builds(shop).report(id)


@router.post("/builds/{id}/world")
async def world(shop: Shop, id: str) -> WorldCard:
    return await shop.shelf.in_turn(_installed, shop, id)


def _builds(shop: Workshop) -> Builds:
    return Builds(shop.store.works)


def _key(id: str) -> str:
    return f"build:{id}"
