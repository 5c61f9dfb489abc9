"""A scripted model that plans, writes and reviews whole books."""

from support import book_plots, book_prose
from support.troupe import Troupe, within
from taleloom.studio.books.books import Books
from taleloom.studio.books.records import Origin, Steering
from taleloom.studio.books.running import run_book

ROLES = "plotter", "writer", "reviewer", "observer"


def answer(prompt):
    found = book_plots.answer(prompt) or book_prose.answer(prompt)
    assert found is not None, f"Nobody answers this:\n{prompt}"
    return found


def forgetful(prompt):
    """Its first draft leaves out what was planned, and its revision has it."""
    first = within("must-happen", prompt) and not within("draft", prompt)
    return answer(prompt.replace("must-happen>", "unread>") if first else prompt)


def novelist(answer=answer):
    return Troupe(**dict.fromkeys(ROLES, answer))


async def begin_book(works, **steering):
    """A book whose story engine is confirmed."""
    books, steering = Books(works), {"premise": "A ferry in debt.", "length": 120} | steering
    id = books.create(Steering(**steering), Origin())
    await run_book(works, id, novelist(), until="engine")
    books.set_engine(id, books.head(id).engine, confirmed=True)
    return id
