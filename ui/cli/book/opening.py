"""What the commands on books share: finding the book, and speaking to its author."""

import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ....runtime.errors import RefusedError
from ....runtime.paths import data_folder
from ..new import typed
from ..printer import harmless

if TYPE_CHECKING:
    from ....runtime.store import Store
    from ....studio.books.books import Books
    from ....studio.books.records import Book

BookName = Annotated[str, typer.Argument(metavar="BOOK", help="Its title, or how its id begins.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Confirm the story engine unasked.")]
MaxTokens = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, help="Stop when the book has used so many. 0: no cap."),
]


@dataclass(frozen=True, slots=True)
class Shelf:
    store: "Store"
    books: "Books"
    folder: Path
    # The flags that lead to it, for a command that is to be typed.
    flags: str

    def command(self, words: str) -> str:
        return f"  taleloom {words}{self.flags}"


@dataclass(frozen=True, slots=True)
class Opened:
    shelf: Shelf
    id: str
    # The flags that chose the model, which the next `plan` or `write` needs as well.
    model_flags: str = ""

    @property
    def books(self) -> "Books":
        return self.shelf.books

    @property
    def book(self) -> "Book":
        return self.books.head(self.id)

    def command(self, verb: str, rest: str = "") -> str:
        model = self.model_flags * (verb in ("plan", "write"))
        return self.shelf.command(f"book {verb} {self.id[:8]} {rest}".strip() + model)


def model_flags(model: str | None, base_url: str | None) -> str:
    flags = f" --model {typed(model)}" if model else ""
    if base_url:
        # An address may hold a password or a key.
        flags += f" --base-url {'URL' if re.search('[@?]', base_url) else typed(base_url)}"
    return flags


@contextmanager
def shelved(database: str | None, data_dir: Path | None) -> Iterator[Shelf]:
    from ....runtime.store import Store
    from ....studio.books.books import Books

    folder = data_folder(data_dir)
    flags = f" --data-dir {typed(data_dir)}" if data_dir else ""
    if database:
        # An address may hold a password.
        flags += f" --database {'URL' if '://' in database else typed(database)}"
    with closing(Store(database or folder / "taleloom.db")) as store:
        try:
            yield Shelf(store, Books(store.works), folder, flags)
        except RefusedError as error:
            sys.exit(harmless(str(error)))


@contextmanager
def opened(
    name: str, database: str | None, data_dir: Path | None, model_flags: str = ""
) -> Iterator[Opened]:
    from ....studio.books.naming import find_book

    with shelved(database, data_dir) as shelf:
        at = Opened(shelf, find_book(shelf.books, name), model_flags)
        try:
            yield at
        except RefusedError as error:
            sys.exit(harmless(f"{error}\nTo see where the book stands:\n{at.command('status')}"))


def say(*lines: str) -> None:
    print(harmless("\n".join(lines)), flush=True)


def tell(*lines: str) -> None:
    print(harmless("\n".join(lines)), file=sys.stderr, flush=True)


def agrees(question: str) -> bool:
    """Nobody does where there is no terminal to ask at."""
    return sys.stdin.isatty() and typer.confirm(harmless(question), err=True)
