"""`taleloom style`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

from ...runtime.errors import RefusedError
from ...runtime.library import find_world
from ...runtime.paths import data_folder
from .options import Database, DataDir
from .printer import harmless

if TYPE_CHECKING:
    from ...studio.style import Fingerprint

app = typer.Typer(help="Measure how a text is written, and write like it.", no_args_is_help=True)

_Sample = Annotated[Path, typer.Argument(metavar="FILE", help="Prose: text, Markdown or PDF.")]
_Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Of a file that is not Unicode, such as gb18030 or cp1252."),
]


@app.command()
def analyze(
    file: _Sample,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    encoding: _Encoding = None,
    data_dir: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """Show the fingerprint of a text, and the guide that a model would be given."""
    from ...studio.style import guide

    found = _measured(file, encoding)
    if as_json:
        print(found.model_dump_json())
        return
    rows = {"Length": f"{found.length:,} {found.unit}"}
    for name, each in (("Sentences", found.sentences), ("Paragraphs", found.paragraphs)):
        usual = f"most from {each.short:g} to {each.long:g}"
        rows[name] = f"{each.mean:g} ± {each.spread:g} {found.unit}, {usual}"
    habits = ", ".join(f"{name} {rate:.1f}" for name, rate in found.habits.items())
    rows |= {
        "Vocabulary": f"{found.vocabulary:.0%} different, in a run of 50 {found.unit}",
        "Dialogue": f"{found.dialogue:.0%}",
        "Openings": ", ".join(f"{each.words} {each.share:.0%}" for each in found.openings),
        "Habits": habits and f"{habits} (in 1,000 {found.unit})",
    }
    for name, value in rows.items():
        print(harmless(f"{name:<12}{value or 'none that recur'}"))
    print(f"\n{guide(found)}")


@app.command("import")
def import_(
    file: _Sample,
    book: Annotated[
        str | None, typer.Option("--book", metavar="BOOK", help="A title, or the start of an id.")
    ] = None,
    world: Annotated[
        str | None, typer.Option("--world", metavar="WORLD", help="A world's path or name.")
    ] = None,
    encoding: _Encoding = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Have a book, or a world's narrator, write in the style of a text."""
    from ...studio.style.narrator import ENTRY, give_to_narrator

    if (book is None) == (world is None):
        raise typer.BadParameter("give one of them.", param_hint="--book or --world")
    found = _measured(file, encoding)
    if world is not None:
        path, replaced = give_to_narrator(found, find_world(world, data_dir))
        done = f"{'Replaced' if replaced else 'Added'} the entry `{ENTRY}` in {path}."
        print(harmless(f"{done} The narrator is sent it on every turn."))
    else:
        title = _give_to_book(found, book or "", database or data_folder(data_dir) / "taleloom.db")
        print(harmless(f"{title} is written in this style from now on, and measured against it."))


def _give_to_book(style: "Fingerprint", name: str, database: str | Path) -> str:
    from ...runtime.store import Store
    from ...studio.books.books import Books
    from ...studio.books.naming import find_book
    from ...studio.books.plans import changed

    with closing(Store(database)) as store:
        books = Books(store.works)
        try:
            id = find_book(books, name)
        except RefusedError as error:
            sys.exit(harmless(str(error)))
        book = books.steer(id, changed(books.head(id).steering, style=style))
    return book.steering.title or "The book"


def _measured(file: Path, encoding: str | None) -> "Fingerprint":
    from ...studio.notes import MAX_FILE_BYTES, Encoding
    from ...studio.style.samples import fingerprint_of_file

    if encoding not in (None, *get_args(Encoding)):
        choices = ", ".join(get_args(Encoding))
        raise typer.BadParameter(f"it is one of {choices}.", param_hint="--encoding")
    with file.open("rb") as opened:
        data = opened.read(MAX_FILE_BYTES + 1)
    return fingerprint_of_file(str(file), data, cast(Encoding | None, encoding))
