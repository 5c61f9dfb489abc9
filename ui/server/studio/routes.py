"""All the studio's routes. Importing this loads the whole studio."""

from . import assistant, books, builds, draft_media, editing, notes, trials

ROUTERS = (
    builds.router,
    editing.router,
    draft_media.router,
    trials.router,
    notes.router,
    assistant.router,
    books.router,
)
