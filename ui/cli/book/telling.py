"""Where a book stands, and what to type next, in words."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from .opening import Opened

if TYPE_CHECKING:
    from ....runtime.canon.findings import Finding
    from ....studio.books.records import Book, Chapter
    from ....studio.spending import Spending


def stage_of(book: "Book") -> str:
    if not book.confirmed:
        return "unconfirmed" if book.engine else "engine"
    return "complete" if book.complete else book.draft.stage


def spent(spending: "Spending") -> str:
    return f"{spending.calls:,} call{'s' * (spending.calls != 1)}, {spending.tokens:,} tokens"


def chapter_line(chapter: "Chapter", book: "Book") -> str:
    over = ", over findings" * bool(chapter.overruled)
    unit = "characters" if book.steering.language.startswith(("ja", "zh")) else "words"
    counts = f"{chapter.length:,} {unit}, {spent(chapter.spent)}{over}"
    return f"Chapter {chapter.number}: {chapter.contract.title} ({counts})"


def listed(findings: Iterable["Finding"]) -> Iterator[str]:
    for each in findings:
        yield f"- {each.severity}: {each.message} [{each.check}]"
        if each.quote:
            yield f"    “{' '.join(each.quote.split())}”"
        if each.against and each.against.quote:
            where = f"chapter {each.against.at}" if each.against.at else "the book's source"
            yield f"    Against {where}: “{' '.join(each.against.quote.split())}”"


def what_next(at: Opened) -> list[str]:
    book = at.book
    draft, command = book.draft, at.command
    match stage_of(book):
        case "engine":
            return ["To draft the story engine:", command("plan")]
        case "unconfirmed":
            return [
                "The story engine is not confirmed. Edit it, have another, or confirm it:",
                command("edit", "engine"),
                command("retry", "engine"),
                command("plan", "--yes"),
            ]
        case "complete":
            return ["The book is complete. To take it away:", command("export", "-o book.epub")]
        case "blocked":
            faulty = set(draft.blocks).intersection(draft.faults)
            part = "contract" if faulty else "text" if draft.versions else "beats"
            return [
                "The draft is blocked:",
                *listed(draft.blocks),
                "Mend it, try again, or go on over the findings:",
                command("edit", part),
                command("retry"),
                command("publish", '--over "YOUR REASON"'),
            ]
        case "ready":
            return ["The draft is ready. Read and publish it:", command("show"), command("publish")]
        case "writing":
            return ["The chapter is planned. To write it:", command("write")]
        case "review" | "revision":
            return ["To have the text reviewed and go on:", command("write")]
        case _:
            return ["Plan the next chapter, or write it:", command("plan"), command("write")]
