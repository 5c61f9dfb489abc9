"""The routes for a creator's notes. `protocol/notes.py` lists them."""

from asyncio import to_thread
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Request, Response

from ....runtime.asking import refused
from ....runtime.canon.proposing import Proposer, proposer
from ....runtime.models.model import ModelError, OnProgress, Progress
from ....spec.saving import slug
from ....studio import notes
from ....studio.notes.records import Sort, Verdict
from ..protocol.notes import (
    FindsView,
    NewNotes,
    NotesCard,
    NotesChange,
    NotesCorrection,
    NotesDecision,
    NotesJob,
    NotesTask,
    NotesView,
    ReadingEstimate,
    SourceAdded,
    SourceMove,
    WikiIndex,
    WikiPage,
)
from ..spaces import SERVER_MODEL
from ..uploads import uploaded
from .tasks import Task
from .workshop import Shop, Workshop

router = APIRouter(prefix="/api/studio/notes")


def _model(shop: Workshop) -> AbstractAsyncContextManager[Proposer]:
    return proposer(shop.models.lineup("builder"), lambda _usage: None)


class _NotesWork(Task):
    kind = "notes"
    id: str
    asked: NotesTask

    async def run(self, shop: Workshop, progress: OnProgress) -> None:
        if self.asked.task == "world":
            await _make_world(shop, self.id, self.asked, progress)
        else:
            await _read(shop, self.id, self.asked.task, progress)


async def _read(shop: Workshop, id: str, task: str, tell: OnProgress) -> None:
    reading = await to_thread(notes.Reading, shop.store.works, id, retry=task == "retry")
    async with _model(shop) as reader:
        if task == "kinds":
            await reading.derive_kinds(reader, tell)
        else:
            await reading.run(reader, tell, local=shop.models.lineup("builder").local)


async def _make_world(shop: Workshop, id: str, asked: NotesTask, tell: OnProgress) -> None:
    contents, writer = await to_thread(_notebooks(shop).contents, id), None
    finds, title = await to_thread(lambda: contents.finds), contents.head.title
    async with AsyncExitStack() as stack:
        # With no model, the stakes and the greeting are stock ones.
        with suppress(ModelError):
            writer = await stack.enter_async_context(_model(shop))
        tell(Progress("world"))
        made = await notes.world_of(writer, finds, title, asked.premise, asked.language)
    await shop.shelf.in_turn(notes.install_world, shop.store.works, id, made, title, shop.data_dir)


@router.get("")
def list_notes(shop: Shop) -> list[NotesCard]:
    return _notebooks(shop).all()


@router.post("")
def create(shop: Shop, new: NewNotes) -> NotesView:
    return _notebooks(shop).view(_notebooks(shop).create(new.title))


@router.get("/{id}")
def view(shop: Shop, id: str) -> NotesView:
    return _notebooks(shop).view(id)


@router.patch("/{id}")
def change(shop: Shop, id: str, new: NotesChange) -> NotesView:
    _notebooks(shop).change(id, new.title, new.kinds)
    return _notebooks(shop).view(id)


@router.delete("/{id}")
async def erase(shop: Shop, id: str) -> list[NotesCard]:
    await shop.jobs.cancel(_key(id))
    await to_thread(_notebooks(shop).erase, id)
    return await to_thread(_notebooks(shop).all)


@router.post("/{id}/sources")
async def add(
    shop: Shop, id: str, request: Request, name: str = "", encoding: notes.Encoding | None = None
) -> SourceAdded:
    await to_thread(_notebooks(shop).contents, id)
    async with uploaded(request, notes.MAX_FILE_BYTES, "50 MB") as file:
        data = await to_thread(file.read_bytes)
    source = await to_thread(notes.read_source, name, data, encoding)
    return await to_thread(_notebooks(shop).add, id, source)


@router.put("/{id}/sources/{digest}")
def move(shop: Shop, id: str, digest: str, new: SourceMove) -> NotesView:
    _notebooks(shop).shelve(id, digest, away=new.removed)
    return _notebooks(shop).view(id)


@router.get("/{id}/estimate")
async def estimate(shop: Shop, id: str) -> ReadingEstimate:
    reading = await to_thread(notes.Reading, shop.store.works, id)
    async with _model(shop) as reader:
        made = await reading.estimate(reader)
    return made if shop.user.role == "owner" else made.model_copy(update={"model": SERVER_MODEL})


@router.post("/{id}/job")
async def start(shop: Shop, id: str, asked: NotesTask) -> NotesJob:
    now = await to_thread(_notebooks(shop).view, id)
    if not now.sources:
        raise refused("Starting", "these notes have no source yet")
    if asked.task == "world" and not now.confirmed:
        raise refused("Making a world", "nothing is confirmed yet")
    await _NotesWork(id=id, asked=asked).start(shop, _key(id))
    return await job(shop, id)


@router.get("/{id}/job")
async def job(shop: Shop, id: str) -> NotesJob:
    await to_thread(_notebooks(shop).contents, id)
    found = await to_thread(shop.jobs.get, _key(id))
    at = (found and found.progress) or Progress("opening")
    return NotesJob(
        running=bool(found and found.running),
        stage=at.label,
        done=at.done,
        total=at.total or 0,
        failure=found.failure if found else None,
    )


@router.delete("/{id}/job")
async def stop(shop: Shop, id: str) -> NotesJob:
    await shop.jobs.cancel(_key(id))
    return await job(shop, id)


@router.get("/{id}/finds")
def finds(
    shop: Shop,
    id: str,
    verdict: Verdict = "pending",
    only: Sort | Literal["clashing"] | None = None,
    most: Annotated[int, Query(ge=0)] = 30,
) -> FindsView:
    return _notebooks(shop).finds(id, verdict, only, most)


@router.post("/{id}/decisions")
def decide(shop: Shop, id: str, new: NotesDecision) -> NotesView:
    _notebooks(shop).decide(id, new.sightings, new.verdict)
    return _notebooks(shop).view(id)


@router.post("/{id}/corrections")
def correct(shop: Shop, id: str, new: NotesCorrection) -> NotesView:
    _notebooks(shop).correct(id, new.find, new.extract)
    return _notebooks(shop).view(id)


@router.get("/{id}/wiki")
def wiki(shop: Shop, id: str, query: str = "") -> WikiIndex:
    return _notebooks(shop).wiki(id).index(query)


@router.get("/{id}/wiki/page")
def wiki_page(shop: Shop, id: str, page: str) -> WikiPage:
    if found := _notebooks(shop).wiki(id).page(page):
        return found
    raise HTTPException(404, "The wiki has no such page.")


@router.get("/{id}/wiki.md")
def download(shop: Shop, id: str) -> Response:
    title = _notebooks(shop).contents(id).head.title
    named = {"content-disposition": f"attachment; filename*=UTF-8''{quote(slug(title))}.md"}
    return Response(_notebooks(shop).wiki(id).markdown(title), 200, named, "text/markdown")


def _notebooks(shop: Workshop) -> notes.Notebooks:
    return notes.Notebooks(shop.store.works)


def _key(id: str) -> str:
    return f"notes:{id}"
