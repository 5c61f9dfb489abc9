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
from .workshop import Shop, Workshop

router = APIRouter(prefix="/api/studio")


def _view(shop: Workshop, id: str, draft: Draft) -> DraftView:
    return draft_view(id, shop.home(id), draft)


def _version(shop: Workshop, id: str, number: int) -> Texts:
    history = shop.drafts.history(shop.home(id))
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
def in_hand(shop: Shop) -> list[DraftCard]:
    return shop.drafts.cards(
        {id: home for id, at in shop.shelf.paths().items() if (home := Home.of(at))}
    )


@router.get("/shapes")
def shapes() -> Shape:
    return world_shape()


@router.post("/worlds")
async def create(shop: Shop, new: NewWorld) -> DraftView:
    def made() -> DraftView:
        id = shop.shelf.id_of(new_world(shop.data_dir, new.start, new.name, new.text))
        return _view(shop, id, shop.drafts.begin(shop.home(id)))

    return await shop.shelf.in_turn(made)


@router.post("/worlds/{id}/draft")
async def open_draft(shop: Shop, id: str) -> DraftView:
    def opened() -> DraftView:
        if Home.of(path := shop.shelf.path(id)):
            return draft(shop, id)
        folder, is_new = editable_copy(path, shop.data_dir)
        copy = shop.shelf.id_of(folder)
        return (
            _view(shop, copy, shop.drafts.begin(shop.home(copy))) if is_new else draft(shop, copy)
        )

    return await shop.shelf.in_turn(opened)


@router.get("/worlds/{id}/draft")
def draft(shop: Shop, id: str) -> DraftView:
    return _view(shop, id, shop.drafts.get(shop.home(id)))


@router.patch("/worlds/{id}/draft")
def change(shop: Shop, id: str, new: DraftChange) -> DraftView:
    return _view(
        shop, id, shop.drafts.change(shop.home(id), new.edits, new.revision, new.who, new.note)
    )


@router.delete("/worlds/{id}/draft")
def discard(shop: Shop, id: str, revision: int) -> DraftView:
    return _view(shop, id, shop.drafts.discard(shop.home(id), revision))


@router.post("/worlds/{id}/save")
def save(shop: Shop, id: str, new: SaveDraft) -> SaveResult:
    choices: Choices = {(choice.file, choice.digest): choice.keep for choice in new.choices}
    done = shop.drafts.save(
        shop.home(id), new.revision, new.note, choices, with_errors=new.with_errors
    )
    conflicts = list(done.conflicts)
    return SaveResult(outcome=done.outcome, conflicts=conflicts, draft=_view(shop, id, done.draft))


@router.post("/worlds/{id}/folder")
async def give_folder(shop: Shop, id: str) -> DraftView:
    def moved() -> DraftView:
        if not (home := shop.home(id)).lone:
            return draft(shop, id)
        files = shop.drafts.get(home).files
        new = shop.shelf.id_of(in_a_folder(shop.shelf.path(id), home, files, shop.data_dir))
        shop.drafts.move(home.file, shop.home(new).file)
        return draft(shop, new)

    return await shop.shelf.in_turn(moved)


@router.get("/worlds/{id}/versions")
def versions(shop: Shop, id: str) -> list[VersionCard]:
    return shop.drafts.history(shop.home(id)).cards()


@router.get("/worlds/{id}/versions/{number}")
def read_version(shop: Shop, id: str, number: int) -> VersionFiles:
    return VersionFiles(files=_version(shop, id, number))


@router.post("/worlds/{id}/versions/{number}/restore")
def restore(shop: Shop, id: str, number: int, at: AtRevision) -> DraftView:
    return _view(
        shop, id, shop.drafts.restore(shop.home(id), _version(shop, id, number), at.revision)
    )


def draft_view(id: str, home: Home, draft: Draft) -> DraftView:
    return DraftView(
        world=id,
        revision=draft.revision,
        files=draft.files,
        unsaved=draft.unsaved,
        lone=home.lone,
        examined=examine(draft.files, home),
    )
