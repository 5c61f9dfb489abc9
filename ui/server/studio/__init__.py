"""The studio's routes."""

from . import assistant, books, builds, draft_media, editing, notes, trials

__all__ = ["ROUTERS"]

ROUTERS = (
    builds.router,
    editing.router,
    draft_media.router,
    trials.router,
    notes.router,
    assistant.router,
    books.router,
)
