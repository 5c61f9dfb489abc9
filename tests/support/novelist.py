"""A scripted model that plans, writes and reviews whole books."""

from support import book_plots, book_prose
from support.troupe import Troupe

ROLES = "plotter", "writer", "reviewer", "observer"


def answer(prompt):
    found = book_plots.answer(prompt) or book_prose.answer(prompt)
    assert found is not None, f"Nobody answers this:\n{prompt}"
    return found


def novelist(answer=answer):
    return Troupe(**dict.fromkeys(ROLES, answer))
