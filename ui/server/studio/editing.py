"""The routes for drafts and their versions. `protocol/editing.py` lists them."""

from fastapi import APIRouter, HTTPException, Response

from ....spec.reference import world_spec
from ....spec.schema import schema_text
from ....studio.editing import Draft, Home, Texts, examine
from ....studio.editing.drafts import Choices
from ....studio.editing.shapes import Shape, world_shape
from ....studio.editing.starting import editable_copy, in_a_folder, new_world
from ..protocol.editing import (
    AtRevision,
    DraftCard,
    DraftChange,
    DraftView,
    NewWorld,
    SaveDraft,
    SaveResult,
    VersionCard,
    VersionFiles,
)
from .workshop import Workshop


def editing_routes(workshop: Workshop) -> APIRouter:
    router = APIRouter(prefix="/api/studio")
    shelf, drafts, home_of = workshop.shelf, workshop.drafts, workshop.home

    def view(id: str, draft: Draft) -> DraftView:
        return draft_view(id, home_of(id), draft)

    def version(id: str, number: int) -> Texts:
        history = drafts.history(home_of(id))
        if number not in range(len(history)):
            raise HTTPException(404, "There is no such version.")
        return history.texts(number)

    @router.get("/spec")
    def spec() -> Response:
        download = {"content-disposition": 'attachment; filename="WORLD_SPEC.md"'}
        return Response(world_spec(), media_type="text/markdown", headers=download)

    @router.get("/schema")
    def schema() -> Response:
        return Response(schema_text(), media_type="application/json")

    @router.get("/drafts")
    def in_hand() -> list[DraftCard]:
        return drafts.cards({id: home for id, at in shelf.paths().items() if (home := Home.of(at))})

    @router.get("/shapes")
    def shapes() -> Shape:
        return world_shape()

    @router.post("/worlds")
    async def create(new: NewWorld) -> DraftView:
        def made() -> DraftView:
            id = shelf.id_of(new_world(workshop.data_dir, new.start, new.name, new.text))
            return view(id, drafts.begin(home_of(id)))

        return await shelf.in_turn(made)

    @router.post("/worlds/{id}/draft")
    async def open_draft(id: str) -> DraftView:
        def opened() -> DraftView:
            if Home.of(path := shelf.path(id)):
                return draft(id)
            folder, is_new = editable_copy(path, workshop.data_dir)
            copy = shelf.id_of(folder)
            return view(copy, drafts.begin(home_of(copy))) if is_new else draft(copy)

        return await shelf.in_turn(opened)

    @router.get("/worlds/{id}/draft")
    def draft(id: str) -> DraftView:
        return view(id, drafts.get(home_of(id)))

    @router.patch("/worlds/{id}/draft")
    def change(id: str, new: DraftChange) -> DraftView:
        return view(id, drafts.change(home_of(id), new.edits, new.revision, new.who, new.note))

    @router.delete("/worlds/{id}/draft")
    def discard(id: str, revision: int) -> DraftView:
        return view(id, drafts.discard(home_of(id), revision))

    @router.post("/worlds/{id}/save")
    def save(id: str, new: SaveDraft) -> SaveResult:
        choices: Choices = {(choice.file, choice.digest): choice.keep for choice in new.choices}
        done = drafts.save(
            home_of(id), new.revision, new.note, choices, with_errors=new.with_errors
        )
        conflicts = list(done.conflicts)
        return SaveResult(outcome=done.outcome, conflicts=conflicts, draft=view(id, done.draft))

    @router.post("/worlds/{id}/folder")
    async def give_folder(id: str) -> DraftView:
        def moved() -> DraftView:
            if not (home := home_of(id)).lone:
                return draft(id)
            files = drafts.get(home).files
            new = shelf.id_of(in_a_folder(shelf.path(id), home, files, workshop.data_dir))
            drafts.move(home.file, home_of(new).file)
            return draft(new)

        return await shelf.in_turn(moved)

    @router.get("/worlds/{id}/versions")
    def versions(id: str) -> list[VersionCard]:
        return drafts.history(home_of(id)).cards()

    @router.get("/worlds/{id}/versions/{number}")
    def read_version(id: str, number: int) -> VersionFiles:
        return VersionFiles(files=version(id, number))

    @router.post("/worlds/{id}/versions/{number}/restore")
    def restore(id: str, number: int, at: AtRevision) -> DraftView:
        return view(id, drafts.restore(home_of(id), version(id, number), at.revision))

    return router


def draft_view(id: str, home: Home, draft: Draft) -> DraftView:
    return DraftView(
        world=id,
        revision=draft.revision,
        files=draft.files,
        unsaved=draft.unsaved,
        lone=home.lone,
        examined=examine(draft.files, home),
    )
