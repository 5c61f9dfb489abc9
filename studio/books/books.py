"""One user's books: reading them, and all that an author can do without a model."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from ...runtime.asking import refused
from ...runtime.store.works import Record, Work, Works
from .plans import Contract, Course, Plan, StoryEngine
from .records import Book, Chapter, Draft, Manuscript, Origin, Steering
from .standing import RECENT, Standing

LONGEST_CHAPTER = 200_000
M = TypeVar("M", bound=BaseModel)


def changed(part: M, **changes: Any) -> M:
    return part.model_copy(update=changes)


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
        self.head(id)
        return self.works.records(id, Origin)[0]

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

    def numbered(self, id: str, number: int) -> Chapter:
        if not 1 <= number <= len(line := self.line(id)):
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

    def set_engine(self, id: str, engine: StoryEngine, *, confirmed: bool) -> Book:
        from .planning import engine_faults

        if confirmed and (faults := engine_faults(engine)):
            raise refused("Confirming", " ".join(faults).removesuffix("."))
        return self._amend(id, lambda old: changed(old, engine=engine, confirmed=confirmed))

    def set_course(self, id: str, course: Course) -> Book:
        raise NotImplementedError

    def set_contract(self, id: str, contract: Contract) -> Book:
        raise NotImplementedError

    def set_plan(self, id: str, plan: Plan) -> Book:
        raise NotImplementedError

    def set_text(self, id: str, text: str) -> Book:
        """The author's own version, which is reviewed and never revised."""
        raise NotImplementedError

    def keep_version(self, id: str, index: int) -> Book:
        raise NotImplementedError

    def overrule(self, id: str, reason: str) -> Book:
        """Lets the draft go on, over the errors that block it."""
        raise NotImplementedError

    def retry(self, id: str, stage: str) -> Book:
        """Again from "arc", "contract", "room", "writing" or "revision"."""
        raise NotImplementedError

    def discard(self, id: str) -> Book:
        raise NotImplementedError

    def rewrite(self, id: str, number: int) -> Book:
        """The next draft follows chapter `number - 1`. The book stands until it is published."""
        raise NotImplementedError

    def go_to(self, id: str, chapter: str) -> Book:
        """The book now ends at this chapter, of any branch."""
        raise NotImplementedError

    def publish(self, id: str) -> Chapter:
        raise NotImplementedError

    def _amend(self, id: str, change: Callable[[Book], Book], *added: Record) -> Book:
        return self.works.amend(id, Book, lambda old: changed(change(old), run=""), added)
