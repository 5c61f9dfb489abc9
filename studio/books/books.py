"""One user's books: reading them, and all that an author can do without a model."""

from collections.abc import Callable
from typing import Any

from ...runtime.asking import refused
from ...runtime.store.works import Record, Work, Works
from ..spending import Cap
from . import drafts
from .cast import renamed, with_cast
from .planning import engine_faults
from .plans import Contract, Course, Plan, StoryEngine, changed
from .publishing import publication
from .records import Book, Chapter, Draft, GivenUp, Manuscript, Origin, Steering
from .sitting import Sitting
from .standing import RECENT, Standing


class Books:
    """Every method blocks. A change to the draft stops any run that is at work on it."""

    def __init__(self, works: Works) -> None:
        self.works = works

    def create(self, steering: Steering, origin: Origin) -> str:
        return self.works.create(steering.title, Book(steering=steering), [origin]).id

    def all(self) -> list[Work]:
        return self.works.all(Book)

    def head(self, id: str) -> Book:
        return self.works.head(id, Book)

    def origin(self, id: str) -> Origin:
        """With what the story engine adds to it."""
        book = self.head(id)
        return with_cast(self.works.records(id, Origin)[0], book)

    def tree(self, id: str) -> list[Chapter]:
        """Every chapter ever published, on any branch, oldest first."""
        return self.works.records(id, Chapter)

    def line(self, id: str, last: str | None = None) -> list[Chapter]:
        """From chapter one to this one. By default, the book as it reads now."""
        last = self.head(id).last if last is None else last
        by_id, line = {chapter.id: chapter for chapter in self.tree(id)}, []
        if last and last not in by_id:
            raise refused("That chapter", "this book does not have it")
        while last:
            line.append(by_id[last])
            last = line[-1].parent
        return line[::-1]

    def before_draft(self, id: str) -> int:
        """How many chapters come before the draft: all of them, unless it is a rewriting."""
        book = self.head(id)
        parent = book.draft.parent
        return book.chapters if parent == book.last else len(self.line(id, parent))

    def numbered(self, id: str, number: int) -> Chapter:
        line = self.line(id)
        if not 1 <= number <= len(line):
            raise refused(f"Chapter {number}", f"the book has {len(line)} so far")
        return line[number - 1]

    def manuscript(self, id: str, chapter: str) -> Draft:
        """The draft that became a chapter, with all its versions and reviews."""
        if not (found := self.works.records(id, Manuscript, chapter)):
            raise refused("That chapter", "this book does not have it")
        return found[0].draft

    def text(self, id: str, chapter: str) -> str:
        version = self.manuscript(id, chapter).version
        return version.text if version else ""

    def given_up(self, id: str) -> list[GivenUp]:
        return self.works.records(id, GivenUp)

    def standing(self, id: str, last: str | None = None) -> Standing:
        standing = Standing(self.origin(id), self.line(id, last))
        standing.recent = [self.text(id, each.id) for each in standing.chapters[-RECENT:]]
        return standing

    def erase(self, id: str) -> None:
        self.head(id)
        self.works.erase(id)

    def steer(self, id: str, steering: Steering) -> Book:
        book = self.works.amend(id, Book, lambda old: changed(old, steering=steering))
        self.works.rename(id, steering.title)
        return book

    def set_cap(self, id: str, cap: Cap) -> Book:
        """On all that the book spends. It holds from the next run."""
        return self.works.amend(id, Book, lambda old: changed(old, cap=cap))

    def set_engine(self, id: str, engine: StoryEngine, *, confirmed: bool) -> Book:
        if confirmed and (faults := engine_faults(engine)):
            raise refused("Confirming", " ".join(faults).removesuffix("."))
        book = self.head(id)
        old, draft, invented = book.engine or engine, book.draft, book.invented
        if (old.rules, old.abilities) != (engine.rules, engine.abilities):
            draft = drafts.unreviewed(draft)
        if not book.chapters and not draft.contract:
            invented = renamed(invented, old.cast, engine.cast)
        news = {"engine": engine, "confirmed": confirmed, "invented": invented, "draft": draft}
        return self._change(id, book, news)

    def redraft_engine(self, id: str) -> Book:
        """The next run drafts another."""
        book = self.head(id)
        if book.chapters or book.draft.contract:
            raise refused("Drafting another engine", "chapters rest on this one. Edit it instead")
        return self._change(id, book, {"engine": None, "confirmed": False, "draft": Draft()})

    def set_course(self, id: str, course: Course) -> Book:
        return self._edit(id, lambda at, draft: drafts.with_course(at, draft, course))

    def set_contract(self, id: str, contract: Contract) -> Book:
        """A text that is written already stays, and is reviewed against the new contract."""
        return self._edit(id, lambda at, draft: drafts.with_contract(at, draft, contract))

    def set_plan(self, id: str, plan: Plan) -> Book:
        """The chapter is written again, from these beats."""
        return self._edit(id, lambda at, draft: drafts.with_plan(at, draft, plan))

    def set_text(self, id: str, text: str) -> Book:
        """The author's own version, which is reviewed and never revised unasked."""
        book = self.head(id)
        return self._replace(id, book, drafts.with_text(book.draft, text))

    def keep_version(self, id: str, index: int) -> Book:
        book = self.head(id)
        return self._replace(id, book, drafts.keeping(book.draft, index))

    def overrule(self, id: str, reason: str) -> Book:
        """Lets the draft go on, over the errors that block it."""
        book = self.head(id)
        return self._replace(id, book, drafts.overruled(book.draft, reason))

    def retry(self, id: str, stage: drafts.Retried | None = None) -> Book:
        """Again from a stage. By default, from the one at which it is blocked."""
        book = self.head(id)
        before = self._after(id, book.draft.parent).course
        return self._replace(id, book, drafts.again(book.draft, stage, before))

    def discard(self, id: str) -> Book:
        """The arc stays as it was planned or edited, unless this was a rewriting."""
        book = self.head(id)
        fresh = Draft(parent=book.last, course=book.draft.course)
        rewriting = book.draft.parent != book.last
        return self._replace(id, book, self._after(id, book.last) if rewriting else fresh)

    def rewrite(self, id: str, number: int) -> Book:
        """The next draft follows chapter `number - 1`. The book stands until it is published."""
        book, old = self.head(id), self.numbered(id, number)
        course = self.manuscript(id, old.id).course
        return self._replace(id, book, Draft(parent=old.parent, course=course))

    def go_to(self, id: str, chapter: str) -> Book:
        """The book now ends at this chapter, of any branch."""
        book, count = self.head(id), len(self.line(id, chapter))
        return self._replace(id, book, self._after(id, chapter), last=chapter, chapters=count)

    def publish(self, id: str) -> Chapter:
        book = self.head(id)
        made = publication(book, self.before_draft(id) + 1)
        self._change(id, book, made.changes, made.chapter, made.manuscript)
        return made.chapter

    def _after(self, id: str, chapter: str) -> Draft:
        line = self.line(id, chapter)
        return Draft(parent=chapter, course=line[-1].course if line else Course())

    def _edit(self, id: str, edit: Callable[[Sitting, Draft], Draft]) -> Book:
        book = self.head(id)
        sitting = Sitting.of(book, self.standing(id, book.draft.parent))
        return self._replace(id, book, edit(sitting, book.draft))

    def _replace(self, id: str, book: Book, draft: Draft, **others: Any) -> Book:
        lost = drafts.lost(book.draft, draft)
        return self._change(id, book, {"draft": draft, **others}, *lost)

    def _change(self, id: str, seen: Book, changes: dict[str, Any], *added: Record) -> Book:
        def change(stored: Book) -> Book:
            if stored.draft != seen.draft:
                raise refused("That change", "the draft has moved on meanwhile. Look at it again")
            return changed(stored, run="", failure=None, **changes)

        return self.works.amend(id, Book, change, added)
