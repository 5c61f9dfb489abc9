"""What an author decides about a draft or a book. No model is called."""

import sys
from typing import Annotated, Literal

import typer

from ....runtime.asking import refused
from ..options import Database, DataDir
from .opening import BookName, agrees, opened, say, tell
from .telling import chapter_line, what_next

_Stage = Literal["engine", "arc", "contract", "beats", "text", "review", "revision"]


def retry(
    book: BookName,
    stage: Annotated[
        _Stage | None, typer.Argument(help="What to make again. Default: what is blocked.")
    ] = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Take the draft back a stage, so that the next run tries it afresh."""
    with opened(book, database, data_dir) as at:
        if stage == "engine":
            at.books.redraft_engine(at.id)
        else:
            at.books.retry(
                at.id, "room" if stage == "beats" else "writing" if stage == "text" else stage
            )
        say(*what_next(at))


def publish(
    book: BookName,
    over: Annotated[
        str | None, typer.Option(metavar="REASON", help="Overrule the findings, on the record.")
    ] = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Publish the draft as it is."""
    if over is not None and not over.strip():
        raise typer.BadParameter("say why the findings do not hold.", param_hint="--over")
    with opened(book, database, data_dir) as at:
        is_needed = at.book.draft.stage != "ready"
        if over and is_needed and at.books.overrule(at.id, over).draft.stage != "ready":
            say("The findings are overruled. Nothing is written yet.", *what_next(at))
            return
        if at.book.draft.stage == "blocked":
            tell(*what_next(at))
            sys.exit(1)
        say(chapter_line(at.books.publish(at.id), at.book), *what_next(at))


def discard(book: BookName, database: Database = None, data_dir: DataDir = None) -> None:
    """Give up the draft. Published chapters stay."""
    with opened(book, database, data_dir) as at:
        written = bool(at.book.draft.versions)
        at.books.discard(at.id)
        kept = ["Its text is kept:", at.command("show", "given-up")] * written
        say("Discarded the draft.", *kept, *what_next(at))


def rewrite(
    book: BookName,
    chapter: Annotated[int, typer.Argument(metavar="N", help="The chapter's number.")],
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Begin chapter N again. It and the later ones stay, as another branch."""
    with opened(book, database, data_dir) as at:
        at.books.rewrite(at.id, chapter)
        say(f"The draft is now chapter {chapter}. The book stands until that is published.")
        say(*what_next(at))


def branch(
    book: BookName,
    chapter: Annotated[
        str, typer.Argument(metavar="[ID]", help="The chapter at which the book is to end.")
    ] = "",
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """List the book's branches, or go to one."""
    with opened(book, database, data_dir) as at:
        tree, head = at.books.tree(at.id), at.book
        if not tree:
            say("No chapter has been published yet.", *what_next(at))
        elif not chapter:
            parents = {each.parent for each in tree} - {head.last}
            for end in (each for each in tree if each.id not in parents):
                say(
                    f"{'*' if end.id == head.last else ' '} {end.id[:8]}  {chapter_line(end, head)}"
                )
            say("To go to one:", at.command("branch", "ID"))
        elif len(found := [each for each in tree if each.id.startswith(chapter)]) == 1:
            at.books.go_to(at.id, found[0].id)
            say(f"The book now ends at chapter {found[0].number}.", *what_next(at))
        else:
            raise refused(f'Going to "{chapter}"', "it is not the id of one chapter")


def delete(
    book: BookName,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Delete a book with all its chapters, for good."""
    with opened(book, database, data_dir) as at:
        title = at.book.steering.title or at.id[:8]
        if not (yes or agrees(f"Delete {title} and all its chapters, for good?")):
            tell("Nothing was deleted. To delete it for good:", at.command("delete", "--yes"))
            sys.exit(1)
        at.books.erase(at.id)
        say(f"Deleted {title}.")
