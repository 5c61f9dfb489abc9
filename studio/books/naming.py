"""Which book someone means."""

from ...runtime.asking import refused
from ...spec.keywords import fold
from .books import Books


def find_book(books: Books, name: str) -> str:
    """The id of the one book with this id, this title, or an id that starts so."""
    works, wanted = books.all(), fold(name)
    found = wanted and (
        [work for work in works if fold(work.id) == wanted]
        or [work for work in works if fold(work.name) == wanted]
        or [work for work in works if fold(work.id).startswith(wanted)]
    )
    if found and len(found) == 1:
        return found[0].id
    listed = ", ".join(f"{work.name or 'Untitled'} ({work.id})" for work in found or works)
    if found:
        reason = f"several books fit, so give an id: {listed}"
    elif works:
        reason = f"no book has that title or id. There are: {listed}"
    else:
        reason = "there are no books yet. Start one with `taleloom book new`"
    raise refused(f'Finding the book "{name}"', reason)
