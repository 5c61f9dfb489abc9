"""A creator's notes. N stands for /api/studio/notes/{id}.

GET    /api/studio/notes      -> NotesCard[]
POST   /api/studio/notes      NewNotes -> NotesView
GET    N                      -> NotesView
PATCH  N                      NotesChange -> NotesView
DELETE N                      -> NotesCard[], those that are left
POST   N/sources?name=NAME    the bytes of a file or of pasted text -> SourceAdded. After
                              `bad-encoding`, send it again with `&encoding=`
PUT    N/sources/{digest}     SourceMove -> NotesView
GET    N/estimate             -> ReadingEstimate. It opens the model, and makes no call
POST   N/job                  NotesTask -> NotesJob
GET    N/job                  -> NotesJob
DELETE N/job                  -> NotesJob. Stops it. All that was read is kept
GET    N/finds?verdict=&only=&most= -> FindsView. `only` is a sort, or `clashing`
POST   N/decisions            NotesDecision -> NotesView
POST   N/corrections          NotesCorrection -> NotesView
GET    N/wiki?query=WORDS     -> WikiIndex
GET    N/wiki/page?page=ID    -> WikiPage
GET    N/wiki.md              -> the wiki, as a download

A file that cannot be taken is 422, with one of these codes: `not-notes`, `no-text`, `scanned`,
`encrypted`, `damaged`, `bad-encoding` and `too-large`.
"""

from typing import Literal

from ....runtime.events import Failure
from ....runtime.shown import Shown
from ....studio.notes.records import EntityKind, Extract, Verdict
from ....studio.notes.views import FindsView, NotesCard, NotesView, ReadingEstimate, SourceAdded
from ....studio.wiki import WikiIndex, WikiPage
from .base import Asked

__all__ = [
    "FindsView",
    "NotesCard",
    "NotesView",
    "ReadingEstimate",
    "SourceAdded",
    "WikiIndex",
    "WikiPage",
]


class NewNotes(Asked):
    title: str


class NotesChange(Asked):
    title: str | None = None
    kinds: list[EntityKind] | None = None


class SourceMove(Asked):
    removed: bool


class NotesTask(Asked):
    """`read` reads what is unread, and `retry` what failed. The other fields are for `world`."""

    task: Literal["kinds", "read", "retry", "world"]
    premise: str = ""
    language: str = "en"


class NotesJob(Shown):
    running: bool
    # "opening" the model, then "kinds", "reading" or "world".
    stage: str
    # Of the chunks that were due when it began.
    done: int
    total: int
    failure: Failure | None


class NotesDecision(Asked):
    sightings: list[str]
    verdict: Verdict


class NotesCorrection(Asked):
    find: str
    # Null takes the correction back.
    extract: Extract | None
