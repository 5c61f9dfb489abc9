"""`taleloom book plan` and `write`: the commands that call a model."""

import asyncio
import sys
from typing import TYPE_CHECKING, Annotated, Self

import typer

from ....runtime.models import Connection, ModelError, ModelSettings, Progress
from ....runtime.models.roles import Lineup, ModelRole
from ..choosing import chosen_connection
from ..options import BaseUrl, Database, DataDir, ModelName
from ..play import prepare
from .opening import BookName, MaxTokens, Opened, Shelf, Yes, agrees, model_flags, opened, say, tell
from .parts import shown
from .telling import chapter_line, stage_of, what_next

if TYPE_CHECKING:
    from ....studio.books.running import Until

# The exit code of a run that needs its author.
_WAITING = 3
_ROLES: tuple[ModelRole, ...] = "plotter", "writer", "reviewer", "observer"
_DOING = {
    "engine": "Drafting the story engine",
    "arc": "Planning the arc",
    "contract": "Drafting the contract",
    "room": "In the writers' room",
    "writing": "Writing",
    "review": "Reviewing",
    "revision": "Revising",
    "ready": "Publishing",
}


def plan(
    book: BookName,
    yes: Yes = False,
    max_tokens: MaxTokens = None,
    database: Database = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Plan the next chapter: its arc, contract and beats."""
    with opened(book, database, data_dir, model_flags(model, base_url)) as at:
        with Runner(at, chosen(at.shelf, model, base_url), max_tokens, "plan") as runner:
            if runner.settle_engine(yes):
                runner.run("plan")
        if at.book.draft.room:
            for part in ("arc", "contract", "beats"):
                say(f"# The {part}", shown(at, part))
        _end(at)


def write(
    book: BookName,
    chapters: Annotated[int, typer.Option(metavar="N", min=1, help="How many to write.")] = 1,
    hold: Annotated[bool, typer.Option("--hold", help="Stop before publishing.")] = False,
    yes: Yes = False,
    max_tokens: MaxTokens = None,
    database: Database = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Write, review and publish the next chapter. It goes on from wherever the draft is."""
    if hold and chapters > 1:
        raise typer.BadParameter(
            "a chapter rests on the last being published.", param_hint="--hold"
        )
    with opened(book, database, data_dir, model_flags(model, base_url)) as at:
        verb = "write", "--hold" * hold
        with Runner(at, chosen(at.shelf, model, base_url), max_tokens, *verb) as runner:
            if runner.settle_engine(yes):
                runner.run("ready" if hold else "published", chapters)
        _end(at)


def _end(at: Opened) -> None:
    if stage_of(at.book) in ("blocked", "unconfirmed"):
        tell(*what_next(at))
        raise typer.Exit(_WAITING)
    say(*what_next(at))


def chosen(shelf: Shelf, model: str | None, base_url: str | None) -> Connection | None:
    """What the flags name. With none, each role must have a saved one."""
    if model or base_url:
        return chosen_connection(model, base_url, shelf.folder)
    if not all(map(ModelSettings(shelf.folder).read().name_for, _ROLES)):
        raise ModelError(
            "no-model",
            "No model has been chosen.",
            "Add --model embedded, or choose one for good: taleloom model set embedded",
        )
    return None


class Runner:
    """The models stay open from one run to the next. `again` is the command that would resume."""

    def __init__(
        self, at: Opened, connection: Connection | None, max_tokens: int | None, *again: str
    ) -> None:
        from ....runtime.models.chosen import ChosenModels
        from ....studio.spending import Cap

        self._at, self._again = at, at.command(*again)
        self._models = ChosenModels(ModelSettings(at.shelf.folder), connection)
        self._loop = asyncio.Runner()
        self._said, self._last = "", at.book.last
        if max_tokens is not None:
            cap = at.book.cap.model_dump() | {"tokens": max_tokens or None}
            at.books.set_cap(at.id, Cap.model_validate(cap))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._loop:
            self._loop.run(self._models.close())

    def settle_engine(self, yes: bool) -> bool:
        """Whether the book has a confirmed engine in the end."""
        at = self._at
        if at.book.confirmed:
            return True
        if not at.book.engine:
            self.run("engine")
        say(f"# The story engine of {at.book.steering.title or 'the book'}", shown(at, "engine"))
        if (engine := at.book.engine) and (yes or agrees("Write the book on this engine?")):
            at.books.set_engine(at.id, engine, confirmed=True)
        return at.book.confirmed

    def run(self, until: "Until", chapters: int = 1) -> None:
        how = "Finished work is kept. To go on:", self._again
        try:
            self._loop.run(self._run(until, chapters))
        except KeyboardInterrupt:
            tell("Stopped.", *how)
            raise typer.Exit(130) from None
        except ModelError as error:
            tell(f"{error}{' That is --max-tokens.' * (error.code == 'cap-reached')}", *how)
            sys.exit(1)

    async def _run(self, until: "Until", chapters: int) -> None:
        from ....studio.books.running import run_book

        at, models = self._at, self._models

        def lineup(role: ModelRole) -> Lineup:
            # A model named on the command line takes the narrator's place, and does every job.
            return models.lineup("narrator" if models.override else role)

        if models.override or not all(role in models.settings.read().roles for role in _ROLES):
            await prepare(models)
        works, folder = at.books.works, at.shelf.folder
        try:
            await run_book(works, at.id, lineup, folder, self._show, until=until, chapters=chapters)
        finally:
            self._show_published()

    def _show(self, progress: Progress) -> None:
        self._show_published()
        count = f" ({progress.done + 1} of {progress.total})" * ((progress.total or 0) > 1)
        if self._said != (said := _DOING.get(progress.label, progress.label) + count):
            self._said = said
            tell(said)

    def _show_published(self) -> None:
        if (book := self._at.book).last != self._last:
            self._last = book.last
            say(*(chapter_line(c, book) for c in self._at.books.line(self._at.id)[-1:]))
