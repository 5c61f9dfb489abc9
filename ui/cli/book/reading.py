"""Looking at a book, and taking it away."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast, get_args

import typer

from ....spec.saving import require_room, write_file
from ..new import typed
from ..options import Database, DataDir
from .opening import BookName, Opened, Shelf, opened, say, shelved, tell
from .parts import Part, shown
from .telling import chapter_line, listed, spent, stage_of, what_next

if TYPE_CHECKING:
    from ....studio.books.exporting import Format

_FORMATS: dict[str, "Format"] = {".md": "markdown", ".epub": "epub", ".zip": "folder"}
_SHOWN = ", ".join([*get_args(Part), "findings", "state", "threads", "given-up"])


def status(
    book: Annotated[str, typer.Argument(metavar="[BOOK]", help="Default: list them all.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Say where a book stands, or list the books."""
    if not book:
        with shelved(database, data_dir) as shelf:
            return _list(shelf, as_json)
    with opened(book, database, data_dir) as at:
        head, standing = at.book, at.books.standing(at.id)
        number = len(at.books.line(at.id, head.draft.parent)) + 1
        arc, threads = head.draft.course.arc, [each for each in standing.threads() if each.open]
        if as_json:
            chapters = [
                {"title": each.contract.title, "overruled": [r.reason for r in each.overruled]}
                | each.model_dump(include={"id", "number", "length", "summary", "spent"})
                for each in standing.chapters
            ]
            findings = [
                {
                    key: value
                    for key, value in asdict(each).items()
                    if key not in ("against", "claim")
                }
                for each in head.draft.blocks
            ]
            draft = {"number": number, "findings": findings, "spent": dict(head.spent_on_draft)}
            more = {"published": chapters, "draft": draft, "arc": arc and arc.model_dump()}
            more |= {"threads": [each.model_dump() for each in threads]}
            return print(json.dumps(_card(at) | more))
        cap = f", of at most {head.cap.tokens:,}" if head.cap.tokens else ""
        say(f"{head.steering.title or 'Untitled'} ({at.id[:8]}): {spent(head.spent)}{cap}")
        for chapter in standing.chapters:
            say(chapter_line(chapter, head))
        if head.draft.parent != head.last:
            say(f"Chapter {number} is being rewritten. Discard the draft to keep the old one.")
        if arc:
            say(f"Arc {arc.number}: {arc.title}. {arc.goal}")
            for each in arc.conditions:
                say(f"  [{'x' if each.met_in else ' '}] {each.text}")
        for thread in threads:
            say(f"Open {thread.kind}: {thread.title} ({thread.status})")
        if contract := head.draft.contract:
            say(f"Draft of chapter {number}: {contract.title} ({spent(head.spent_on_draft)})")
        if head.failure:
            say(f"The last run stopped: {head.failure.message} {head.failure.hint}")
        return say(*what_next(at))


def _card(at: Opened) -> dict[str, Any]:
    book = at.book
    named = {"id": at.id, "title": book.steering.title, "stage": stage_of(book)}
    return named | {"chapters": book.chapters, "spent": dict(book.spent)}


def _list(shelf: Shelf, as_json: bool) -> None:
    cards = [_card(Opened(shelf, each.id)) for each in shelf.books.all()]
    if as_json:
        print(json.dumps(cards))
    elif cards:
        say("ID        CHAPTERS  STAGE        TITLE")
        say(*(f"{c['id'][:8]}  {c['chapters']:8}  {c['stage']:11}  {c['title']}" for c in cards))
    else:
        say("There are no books yet. To begin one:", shelf.command('book new "A PREMISE"'))


def show(
    book: BookName,
    part: Annotated[str, typer.Argument(help=f"A chapter's number, or: {_SHOWN}.")] = "text",
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Print a chapter, or a part of the book. `edit --file` reads the same back."""
    from ....studio.books.exporting.markdown import state, threads

    with opened(book, database, data_dir) as at:
        books, draft = at.books, at.book.draft
        if part.isdecimal() and len(part) < 10:
            text = books.text(at.id, books.numbered(at.id, int(part)).id)
        elif part == "text" and not draft.versions:
            published = ["To read the last chapter:", at.command("show", str(at.book.chapters))]
            tell("The draft has no text yet.", *published * bool(at.book.chapters))
            raise typer.Exit(1)
        elif part in get_args(Part):
            text = shown(at, cast(Part, part))
        elif part in ("state", "threads"):
            text = (state if part == "state" else threads)(books.standing(at.id))
        elif part == "findings":
            review = draft.version and draft.version.review
            found = (f for each in (draft.room, review) if each for f in each.findings)
            text = "\n".join(listed((*draft.faults, *found))) or "Nothing was found in the draft."
        elif part == "given-up":
            texts = (f"# {each.title}\n\n{each.text}\n" for each in books.given_up(at.id))
            text = "\n".join(texts) or "No text has been given up."
        else:
            raise typer.BadParameter(f"give a chapter's number, or: {_SHOWN}.", param_hint="PART")
        say(text.removesuffix("\n"))


def export(
    book: BookName,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="PATH", help="A .md, .epub or .zip, or a folder."),
    ],
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Put the book in one file; or its chapters, state and threads in a zip or a new folder."""
    from ....studio.books import exporting

    output, format = output.expanduser(), _FORMATS.get(output.suffix.lower())
    if output.suffix and not (format or output.is_dir()):
        raise typer.BadParameter("end it in .md, .epub or .zip, or in nothing.", param_hint="-o")
    with opened(book, database, data_dir) as at:
        if format:
            write_file(exporting.export(at.books, at.id, format).content, output)
        else:
            require_room(output)
            for name, text in exporting.projections(at.books, at.id).items():
                write_file(text.encode(), output / name)
        say(f"Wrote {at.book.steering.title or 'the book'} to {output}")


def play(
    book: BookName,
    chapter: Annotated[int | None, typer.Argument(metavar="[N]", help="Default: the last.")] = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Add the book's world to the library, as chapter N leaves it."""
    from ....studio.books.playing import install_at

    with opened(book, database, data_dir) as at:
        number = at.book.chapters or 1 if chapter is None else chapter
        name = typed(Path(install_at(at.books, at.id, number, at.shelf.folder)))
        say(f"The world as chapter {number} leaves it is in your library. To play:")
        say(at.shelf.command(f"serve {name}"))
