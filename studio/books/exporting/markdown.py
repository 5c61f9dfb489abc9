"""A book in Markdown: its chapters, how things stand, and the threads that are open."""

from ....runtime.canon.ledger import Source
from ....runtime.inert import escaped
from ...wiki import Wiki
from ..books import Books
from ..standing import Standing
from ..threads import BookThread
from .edition import Edition, Printed, edition_of, emphasised, paragraphs

_MARKS = {"em_open": "*", "em_close": "*", "strong_open": "**", "strong_close": "**"}


def whole_book(edition: Edition) -> str:
    front = [
        f"# {escaped(edition.title)}\n",
        *[f"{escaped(edition.author)}\n"] * bool(edition.author),
    ]
    return "\n".join([*front, *(_chapter(each, "##") for each in edition.chapters)])


def projections(books: Books, id: str) -> dict[str, str]:
    """By their paths in a folder. They are made anew from the book, and never read back."""
    chapters, standing = edition_of(books, id).chapters, books.standing(id)
    files = {f"chapters/{n:04}.md": _chapter(each, "#") for n, each in enumerate(chapters, 1)}
    return files | {"state.md": state(standing), "threads.md": threads(standing)}


def state(standing: Standing) -> str:
    """As the author sees it, with the secrets."""
    count = len(standing.chapters)
    title = f"After chapter {count}" if count else "Before chapter 1"
    return Wiki(standing.ledger, _place).markdown(title)


def threads(standing: Standing) -> str:
    listed = "\n".join(_thread(each) for each in standing.threads() if each.open)
    return f"# Open threads\n\n{listed or 'None is open.'}\n"


def _chapter(chapter: Printed, level: str) -> str:
    blocks = (
        "\\\n".join(emphasised(line, escaped, _MARKS) for line in lines) or "* * *"
        for lines in paragraphs(chapter.text)
    )
    return "\n\n".join([f"{level} {escaped(chapter.heading)}", *blocks]) + "\n"


def _place(source: Source) -> str:
    return f"chapter {source.at}" if source.at else ""


def _thread(thread: BookThread) -> str:
    since = f"in chapter {thread.planted_in}" if thread.planted_in else "before the book"
    notes = [f"A {thread.kind}, planted {since}."]
    if thread.advanced_in > thread.planted_in:
        notes.append(f"It last moved in chapter {thread.advanced_in}.")
    if thread.payoff:
        notes.append(f"Payoff: {escaped(thread.payoff)}")
    return f"- {escaped(thread.title)} (**{thread.status}**). {' '.join(notes)}"
