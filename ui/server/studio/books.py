"""The writing desk's routes. `protocol/books.py` lists them."""

from asyncio import to_thread
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Response

from ....runtime.asking import refused
from ....runtime.models.model import ModelError, OnProgress
from ....studio.agents.roster import prompt_packs
from ....studio.books import origins, views
from ....studio.books.audit import GENRES
from ....studio.books.books import Books
from ....studio.books.exporting import Format, export
from ....studio.books.plans import Contract, Course, Plan, changed
from ....studio.books.playing import install_at
from ....studio.books.records import Origin, Steering
from ....studio.books.running import Until, run_book
from ....studio.notes.world import language_of
from ....studio.spending import Cap
from ....studio.style import analyze
from ....studio.style.comparing import SHORTEST
from ..protocol.books import (
    BookCard,
    BookContents,
    BookDraft,
    BookOffer,
    BookProgress,
    BookRetry,
    BookRun,
    BookStyle,
    BookText,
    BookView,
    ChapterNumber,
    EngineChange,
    KeptVersion,
    LastChapter,
    NewBook,
    SetAside,
)
from ..protocol.library import WorldCard
from ..protocol.notes import WikiIndex, WikiPage
from ..shelf import may_read_source, play_only
from .tasks import Task
from .workshop import Shop, Workshop

router = APIRouter(prefix="/api/studio/books")


async def _books(shop: Shop) -> Books:
    return Books(shop.store.works)


OwnBooks = Annotated[Books, Depends(_books)]


@dataclass
class _Edit:
    """A change to the work in hand, which stops the run that is at it."""

    id: str
    shop: Shop
    seen: str = ""

    async def make(self, change: Callable[..., object], *args: object, **more: object) -> BookView:
        books = Books(self.shop.store.works)
        if self.seen and self.seen != views.stamp(await to_thread(books.head, self.id)):
            raise refused("That change", "the book has moved on meanwhile. Look at it again")
        await to_thread(change, books, self.id, *args, **more)
        await self.shop.jobs.cancel(_key(self.id))
        return await to_thread(views.view, books, self.id)


Edit = Annotated[_Edit, Depends()]


def _key(id: str) -> str:
    return f"book:{id}"


class _Writing(Task):
    kind = "book"
    id: str
    until: Until
    # The number of the last chapter wanted, which holds however often the work is taken up.
    through: int

    async def run(self, shop: Workshop, progress: OnProgress) -> None:
        works, models = shop.store.works, shop.models.lineup
        left = self.through - await to_thread(Books(works).before_draft, self.id)
        await run_book(
            works, self.id, models, shop.data_dir, progress, until=self.until, chapters=left
        )


async def _start(shop: Workshop, id: str, asked: BookRun) -> None:
    if not shop.models.settings.read().cast(shop.models.override):
        raise ModelError("no-model", "No model has been chosen yet.", "Choose one to go on.")
    through = await to_thread(Books(shop.store.works).before_draft, id) + asked.chapters
    await _Writing(id=id, until=asked.until, through=through).start(shop, _key(id))


def _source(shop: Workshop, new: NewBook) -> tuple[Origin, origins.Suggested]:
    store, id, premise = shop.store, new.source, new.steering.premise
    match new.start:
        case "premise":
            if not premise:
                raise refused("That book", "it needs a premise, or something to start from")
            return origins.of_premise(), origins.Suggested("", language_of(premise), premise)
        case "notes":
            return origins.of_notes(store.works, id), origins.suggested_by_notes(store.works, id)
        case "world":
            package = shop.shelf.load(id)
            return origins.of_world(package, new.player), origins.suggested_by_world(package)
        case "story" | "retelling":
            if not may_read_source(store.catalog.summary(id).world):
                raise play_only()
            origin = origins.of_story(store, id, new.start == "retelling", new.player)
            return origin, origins.suggested_by_story(store, id)


@router.get("")
def every_book(books: OwnBooks) -> list[BookCard]:
    return views.cards(books)


@router.post("")
def create(new: NewBook, books: OwnBooks, shop: Shop) -> BookView:
    origin, suggested = _source(shop, new)
    filled = {key: getattr(new.steering, key) or said for key, said in suggested._asdict().items()}
    return views.view(books, books.create(changed(new.steering, **filled), origin))


@router.get("/offer")
def offer(shop: Shop) -> BookOffer:
    packs = prompt_packs(shop.data_dir)
    return BookOffer(steering=Steering(), genres=list(GENRES), prompt_packs=packs)


@router.get("/{id}")
def read(id: str, books: OwnBooks) -> BookView:
    return views.view(books, id)


@router.delete("/{id}")
async def erase(id: str, books: OwnBooks, shop: Shop) -> list[BookCard]:
    await to_thread(books.head, id)
    await shop.jobs.cancel(_key(id))
    await to_thread(books.erase, id)
    return await to_thread(views.cards, books)


@router.get("/{id}/run")
async def progress(id: str, books: OwnBooks, shop: Shop) -> BookProgress:
    job = await to_thread(shop.jobs.get, _key(id))
    # Asked first, or a run that ends meanwhile would seem to have stopped short.
    running = bool(job and job.running)
    book, at = await to_thread(books.head, id), job.progress if job and running else None
    # An edit clears `run`, and with it what the last run failed of.
    failure = (job.failure if job and book.run else None) or book.failure
    return BookProgress(
        running=running,
        stamp=views.stamp(book),
        done=at.done if at else 0,
        total=(at and at.total) or 0,
        spent=book.spent,
        spent_on_draft=book.spent_on_draft,
        loading=shop.model_status().progress if running else None,
        failure=None if running else failure,
    )


@router.post("/{id}/run")
async def start(id: str, asked: BookRun, books: OwnBooks, shop: Shop) -> BookProgress:
    if not (await to_thread(books.head, id)).confirmed and asked.until != "engine":
        raise refused("Planning", "the story engine has not been confirmed yet")
    await _start(shop, id, asked)
    return await progress(id, books, shop)


@router.delete("/{id}/run")
async def stop(id: str, books: OwnBooks, shop: Shop) -> BookProgress:
    await to_thread(books.head, id)
    await shop.jobs.cancel(_key(id))
    return await progress(id, books, shop)


@router.put("/{id}/steering")
def steer(id: str, steering: Steering, books: OwnBooks) -> BookView:
    books.steer(id, steering)
    return views.view(books, id)


@router.put("/{id}/cap")
def set_cap(id: str, cap: Cap, books: OwnBooks) -> BookView:
    books.set_cap(id, cap)
    return views.view(books, id)


@router.put("/{id}/style")
def set_style(id: str, sample: BookText, books: OwnBooks) -> BookView:
    if (measured := analyze(sample.text)).length < SHORTEST:
        raise refused(
            "That sample", f"it takes at least {SHORTEST} {measured.unit} to show a style"
        )
    return steer(id, changed(books.head(id).steering, style=measured), books)


@router.get("/{id}/style")
def style(id: str, books: OwnBooks) -> BookStyle:
    return views.style(books, id)


@router.get("/{id}/contents")
def contents(id: str, books: OwnBooks) -> BookContents:
    return views.contents(books, id)


@router.get("/{id}/chapters/{chapter}")
def chapter(id: str, chapter: str, books: OwnBooks) -> BookDraft:
    books.head(id)
    return views.chapter(books, id, chapter)


@router.post("/{id}/world")
async def world(id: str, at: ChapterNumber, books: OwnBooks, shop: Shop) -> WorldCard:
    made = await shop.shelf.in_turn(install_at, books, id, at.number, shop.data_dir)
    return await to_thread(shop.shelf.card, made)


@router.get("/{id}/set-aside")
def set_aside(id: str, books: OwnBooks) -> list[SetAside]:
    return views.set_aside(books, id)


@router.get("/{id}/wiki")
def wiki(id: str, books: OwnBooks, query: str = "") -> WikiIndex:
    return views.wiki(books, id).index(query)


@router.get("/{id}/wiki/page")
def wiki_page(id: str, page: str, books: OwnBooks) -> WikiPage:
    if found := views.wiki(books, id).page(page):
        return found
    raise HTTPException(404, "The lore has no such page.")


@router.get("/{id}/export")
def download(id: str, format: Format, books: OwnBooks) -> Response:
    file = export(books, id, format)
    named = {"content-disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
    return Response(file.content, 200, named, file.media_type)


@router.put("/{id}/engine")
async def set_engine(new: EngineChange, edit: Edit) -> BookView:
    return await edit.make(Books.set_engine, new.engine, confirmed=new.confirmed)


@router.delete("/{id}/engine")
async def redraft_engine(edit: Edit) -> BookView:
    return await edit.make(Books.redraft_engine)


@router.put("/{id}/course")
async def set_course(course: Course, edit: Edit) -> BookView:
    return await edit.make(Books.set_course, course)


@router.put("/{id}/draft/contract")
async def set_contract(contract: Contract, edit: Edit) -> BookView:
    return await edit.make(Books.set_contract, contract)


@router.put("/{id}/draft/plan")
async def set_plan(plan: Plan, edit: Edit) -> BookView:
    return await edit.make(Books.set_plan, plan)


@router.put("/{id}/draft/text")
async def set_text(new: BookText, edit: Edit) -> BookView:
    return await edit.make(Books.set_text, new.text)


@router.put("/{id}/draft/kept")
async def keep_version(kept: KeptVersion, edit: Edit) -> BookView:
    return await edit.make(Books.keep_version, kept.index)


@router.post("/{id}/draft/overruling")
async def overrule(reason: BookText, edit: Edit) -> BookView:
    if not reason.text.strip():
        raise refused("Overruling the findings", "it needs a reason, which stays on the record")
    return await edit.make(Books.overrule, reason.text)


@router.post("/{id}/draft/retry")
async def retry(asked: BookRetry, edit: Edit) -> BookView:
    return await edit.make(Books.retry, asked.stage)


@router.delete("/{id}/draft")
async def discard(edit: Edit) -> BookView:
    return await edit.make(Books.discard)


@router.post("/{id}/chapters")
async def publish(edit: Edit) -> BookView:
    return await edit.make(Books.publish)


@router.post("/{id}/rewriting")
async def rewrite(at: ChapterNumber, edit: Edit) -> BookView:
    return await edit.make(Books.rewrite, at.number)


@router.put("/{id}/last")
async def go_to(last: LastChapter, edit: Edit) -> BookView:
    return await edit.make(Books.go_to, last.chapter)
