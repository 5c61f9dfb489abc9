"""The routes for a creator's notes. `protocol/notes.py` lists them."""

import tempfile
from asyncio import to_thread
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Request, Response
from starlette.requests import ClientDisconnect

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
from ..uploads import receive
from .workshop import Workshop


def notes_routes(workshop: Workshop) -> APIRouter:
    router = APIRouter(prefix="/api/studio/notes")
    works, jobs, models = workshop.store.works, workshop.jobs, workshop.models
    notebooks = notes.Notebooks(works)

    def model() -> AbstractAsyncContextManager[Proposer]:
        return proposer(models.lineup("builder"), lambda _usage: None)

    async def read(id: str, task: str, tell: OnProgress) -> None:
        reading = await to_thread(notes.Reading, works, id, retry=task == "retry")
        async with model() as reader:
            if task == "kinds":
                await reading.derive_kinds(reader, tell)
            else:
                await reading.run(reader, tell, local=models.lineup("builder").local)

    async def make_world(id: str, asked: NotesTask, tell: OnProgress) -> None:
        contents, writer = await to_thread(notebooks.contents, id), None
        finds, title = await to_thread(lambda: contents.finds), contents.head.title
        async with AsyncExitStack() as stack:
            # With no model, the stakes and the greeting are stock ones.
            with suppress(ModelError):
                writer = await stack.enter_async_context(model())
            tell(Progress("world"))
            made = await notes.world_of(writer, finds, title, asked.premise, asked.language)
        await workshop.shelf.in_turn(notes.install_world, works, id, made, title, workshop.data_dir)

    @router.get("")
    def list_notes() -> list[NotesCard]:
        return notebooks.all()

    @router.post("")
    def create(new: NewNotes) -> NotesView:
        return notebooks.view(notebooks.create(new.title))

    @router.get("/{id}")
    def view(id: str) -> NotesView:
        return notebooks.view(id)

    @router.patch("/{id}")
    def change(id: str, new: NotesChange) -> NotesView:
        notebooks.change(id, new.title, new.kinds)
        return notebooks.view(id)

    @router.delete("/{id}")
    async def erase(id: str) -> list[NotesCard]:
        await jobs.cancel(_key(id))
        await to_thread(notebooks.erase, id)
        return await to_thread(notebooks.all)

    @router.post("/{id}/sources")
    async def add(
        id: str, request: Request, name: str = "", encoding: notes.Encoding | None = None
    ) -> SourceAdded:
        await to_thread(notebooks.contents, id)
        try:
            with tempfile.TemporaryDirectory(prefix="taleloom-") as folder:
                await receive(request, file := Path(folder, "notes"), notes.MAX_FILE_BYTES, "50 MB")
                data = await to_thread(file.read_bytes)
        except OSError as error:
            raise refused("The file", f"it cannot be kept: {error.strerror}") from None
        except ClientDisconnect:
            raise refused("The file", "the upload was cut off") from None
        source = await to_thread(notes.read_source, name, data, encoding)
        return await to_thread(notebooks.add, id, source)

    @router.put("/{id}/sources/{digest}")
    def move(id: str, digest: str, new: SourceMove) -> NotesView:
        notebooks.shelve(id, digest, away=new.removed)
        return notebooks.view(id)

    @router.get("/{id}/estimate")
    async def estimate(id: str) -> ReadingEstimate:
        reading = await to_thread(notes.Reading, works, id)
        async with model() as reader:
            return await reading.estimate(reader)

    @router.post("/{id}/job")
    async def start(id: str, asked: NotesTask) -> NotesJob:
        now = await to_thread(notebooks.view, id)
        if not now.sources:
            raise refused("Starting", "these notes have no source yet")
        if asked.task != "world":
            jobs.start(_key(id), partial(read, id, asked.task))
        elif now.confirmed:
            jobs.start(_key(id), partial(make_world, id, asked))
        else:
            raise refused("Making a world", "nothing is confirmed yet")
        return await job(id)

    @router.get("/{id}/job")
    async def job(id: str) -> NotesJob:
        found = jobs.get(_key(id))
        at = (found and found.progress) or Progress("opening")
        return NotesJob(
            running=bool(found and found.running),
            stage=at.label,
            done=at.done,
            total=at.total or 0,
            failure=found.failure if found else None,
        )

    @router.delete("/{id}/job")
    async def stop(id: str) -> NotesJob:
        await jobs.cancel(_key(id))
        return await job(id)

    @router.get("/{id}/finds")
    def finds(
        id: str,
        verdict: Verdict = "pending",
        only: Sort | Literal["clashing"] | None = None,
        most: Annotated[int, Query(ge=0)] = 30,
    ) -> FindsView:
        return notebooks.finds(id, verdict, only, most)

    @router.post("/{id}/decisions")
    def decide(id: str, new: NotesDecision) -> NotesView:
        notebooks.decide(id, new.sightings, new.verdict)
        return notebooks.view(id)

    @router.post("/{id}/corrections")
    def correct(id: str, new: NotesCorrection) -> NotesView:
        notebooks.correct(id, new.find, new.extract)
        return notebooks.view(id)

    @router.get("/{id}/wiki")
    def wiki(id: str, query: str = "") -> WikiIndex:
        return notebooks.wiki(id).index(query)

    @router.get("/{id}/wiki/page")
    def wiki_page(id: str, page: str) -> WikiPage:
        if found := notebooks.wiki(id).page(page):
            return found
        raise HTTPException(404, "The wiki has no such page.")

    @router.get("/{id}/wiki.md")
    def download(id: str) -> Response:
        title = notebooks.contents(id).head.title
        named = {"content-disposition": f"attachment; filename*=UTF-8''{quote(slug(title))}.md"}
        return Response(notebooks.wiki(id).markdown(title), 200, named, "text/markdown")

    return router


def _key(id: str) -> str:
    return f"notes:{id}"
