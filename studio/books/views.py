"""A book, as its author is shown it."""

from hashlib import sha256

from ...runtime.canon.findings import Finding
from ...runtime.canon.ledger import Source
from ...runtime.shown import Shown
from ..spending import Cap, Spending
from ..style import Fingerprint, analyze, departures, length_of
from ..wiki import Wiki
from .books import Books
from .planning import engine_faults
from .plans import Contract, Course, Opinion, Plan, StoryEngine
from .records import Book, Draft, Overruling, Stage, Steering
from .reviews import Proof, Review
from .standing import Standing
from .threads import BookThread


class BookCard(Shown):
    id: str
    title: str
    premise: str
    chapters: int
    complete: bool


class BookProposal(Shown):
    plan: Plan
    opinions: list[Opinion]
    gate: list[Finding]


class BookRoom(Shown):
    full_panel: bool
    proposals: list[BookProposal]
    chosen: int
    findings: list[Finding]


class BookReview(Shown):
    scores: dict[str, int]
    retelling: dict[str, str]
    proofs: list[Proof]
    findings: list[Finding]
    dropped: list[str]


class BookVersion(Shown):
    by: str
    text: str
    length: int
    review: BookReview | None


class BookDraft(Shown):
    """The next chapter, or the draft that became a published one."""

    number: int
    parent: str
    stage: Stage
    course: Course
    contract: Contract | None
    faults: list[Finding]
    room: BookRoom | None
    versions: list[BookVersion]
    kept: int
    blocks: list[Finding]
    overruled: list[Overruling]


class BookView(Shown):
    id: str
    stamp: str
    steering: Steering
    cap: Cap
    engine: StoryEngine | None
    # What stands in the way of confirming it.
    engine_faults: list[str]
    confirmed: bool
    last: str
    complete: bool
    draft: BookDraft


class ChapterCard(Shown):
    id: str
    parent: str
    number: int
    title: str
    length: int
    overruled: bool
    spent: Spending
    published_at: float


class BookContents(Shown):
    chapters: list[ChapterCard]
    # The chapters of other branches, the newest first.
    elsewhere: list[ChapterCard]
    threads: list[BookThread]


class BookStyle(Shown):
    """The draft in hand, or else the last chapter, measured against the author's sample."""

    written: Fingerprint | None
    departures: list[Finding]


class SetAside(Shown):
    title: str
    text: str
    at: float


def stamp(book: Book) -> str:
    """Changes whenever the engine or the draft does."""
    told = book.model_dump_json(include={"engine", "confirmed", "last", "draft"})
    return sha256(told.encode()).hexdigest()[:16]


def cards(books: Books) -> list[BookCard]:
    heads = ((work.id, books.head(work.id)) for work in books.all())
    return [
        BookCard(
            id=id,
            title=book.steering.title,
            premise=book.steering.premise,
            chapters=book.chapters,
            complete=book.complete,
        )
        for id, book in heads
    ]


def view(books: Books, id: str) -> BookView:
    book = books.head(id)
    parent = book.draft.parent
    before = book.chapters if parent == book.last else len(books.line(id, parent))
    return BookView(
        id=id,
        stamp=stamp(book),
        steering=book.steering,
        cap=book.cap,
        engine=book.engine,
        engine_faults=engine_faults(book.engine) if book.engine else [],
        confirmed=book.confirmed,
        last=book.last,
        complete=book.complete,
        draft=_draft(book.draft, before + 1),
    )


def chapter(books: Books, id: str, chapter_id: str) -> BookDraft:
    return _draft(books.manuscript(id, chapter_id), len(books.line(id, chapter_id)))


def contents(books: Books, id: str) -> BookContents:
    line, tree = books.line(id), books.tree(id)
    ours = {each.id for each in line}
    shown = {
        each.id: ChapterCard(
            id=each.id,
            parent=each.parent,
            number=each.number,
            title=each.contract.title,
            length=each.length,
            overruled=bool(each.overruled),
            spent=each.spent,
            published_at=each.published_at,
        )
        for each in tree
    }
    return BookContents(
        chapters=[shown[each.id] for each in line],
        elsewhere=[shown[each.id] for each in reversed(tree) if each.id not in ours],
        threads=Standing(books.origin(id), line).threads(),
    )


def style(books: Books, id: str) -> BookStyle:
    book = books.head(id)
    sample, version = book.steering.style, book.draft.version
    text = version.text if version else book.last and books.text(id, book.last)
    if not (sample and text):
        return BookStyle(written=None, departures=[])
    return BookStyle(written=analyze(text), departures=departures(sample, text))


def set_aside(books: Books, id: str) -> list[SetAside]:
    """The newest first."""
    books.head(id)
    texts = books.given_up(id)
    return [SetAside(title=each.title, text=each.text, at=each.at) for each in reversed(texts)]


def wiki(books: Books, id: str) -> Wiki:
    """A line's place is its chapter's number and title, or else what the book was made from."""
    standing = Standing(books.origin(id), books.line(id))

    def place_of(source: Source) -> str:
        if not source.at:
            return standing.origin.name
        return f"{source.at}. {standing.chapters[source.at - 1].contract.title}"

    return Wiki(standing.ledger, place_of)


def _draft(draft: Draft, number: int) -> BookDraft:
    room = draft.room and BookRoom(
        full_panel=draft.room.panel == "full",
        proposals=[
            BookProposal(
                plan=plan,
                opinions=[each for each in draft.room.opinions if each.plan == n],
                gate=[found for each in draft.room.gate[n : n + 1] for found in each],
            )
            for n, plan in enumerate(draft.room.plans)
        ],
        chosen=draft.room.chosen,
        findings=list(draft.room.findings),
    )
    return BookDraft(
        number=number,
        parent=draft.parent,
        stage=draft.stage,
        course=draft.course,
        contract=draft.contract,
        faults=list(draft.faults),
        room=room,
        versions=[
            BookVersion(
                by=each.by,
                text=each.text,
                length=length_of(each.text),
                review=each.review and _review(each.review, draft.contract),
            )
            for each in draft.versions
        ],
        kept=draft.kept,
        blocks=draft.blocks,
        overruled=list(draft.overruled),
    )


def _review(review: Review, contract: Contract | None) -> BookReview:
    # Every open condition is looked for, and only those that were planned can be missed.
    meets = contract.meets if contract else ()
    proofs = [
        p for p in review.evidence.proofs if p.quote or p.of != "condition" or p.index in meets
    ]
    return BookReview(
        scores=review.literary.scores,
        retelling=review.reader.answers,
        proofs=proofs,
        findings=list(review.findings),
        dropped=list(review.evidence.dropped),
    )
