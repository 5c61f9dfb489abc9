"""The writing desk. B stands for /api/studio/books/{id}.

GET    /api/studio/books        -> BookCard[], the one changed last first
POST   /api/studio/books        NewBook -> BookView. No model is called yet
GET    /api/studio/books/offer  -> BookOffer
GET    B                        -> BookView
DELETE B                        -> BookCard[], those left. Its run stops first
GET    B/run                    -> BookProgress. Poll this while it is `running`, and read B again
                                when its `stamp` changes. Its cost does not grow with the book
POST   B/run                    BookRun -> BookProgress. 409 if it is running
DELETE B/run                    -> BookProgress, once it has stopped. Finished calls are kept
PUT    B/steering               Steering -> BookView. A run goes on, and heeds it
PUT    B/cap                    Cap -> BookView. It holds from the next run
PUT    B/style                  BookText, a sample -> BookView
GET    B/style                  -> BookStyle
GET    B/contents               -> BookContents
GET    B/chapters/{chapter}     -> BookDraft, as it was published
POST   B/world                  ChapterNumber -> WorldCard, of the world as that chapter leaves it
GET    B/set-aside              -> SetAside[], the texts of drafts that were given up
GET    B/wiki?query=            -> WikiIndex
GET    B/wiki/page?page=        -> WikiPage
GET    B/export?format=         markdown, epub or folder (a zip)

Each of the rest stops a run, and answers with a BookView. With `?seen=STAMP`, it is refused with
409 if the book has another stamp by now.

PUT    B/engine                 EngineChange
DELETE B/engine                 The next run drafts another
PUT    B/course                 Course
PUT    B/draft/contract         Contract
PUT    B/draft/plan             Plan
PUT    B/draft/text             BookText
PUT    B/draft/kept             KeptVersion
POST   B/draft/overruling       BookText, the reason
POST   B/draft/retry            BookRetry
DELETE B/draft                  Discards it
POST   B/chapters               Publishes the draft
POST   B/rewriting              ChapterNumber
PUT    B/last                   LastChapter. The book now ends there, on any branch
"""

from typing import Literal

from pydantic import Field

from ....runtime.events import Failure
from ....runtime.models.status import ModelProgress
from ....runtime.shown import Shown
from ....studio.books.drafts import Retried
from ....studio.books.plans import StoryEngine
from ....studio.books.records import Steering
from ....studio.books.running import Until
from ....studio.books.views import (
    BookCard,
    BookContents,
    BookDraft,
    BookStyle,
    BookView,
    SetAside,
)
from ....studio.spending import Spending
from .base import Asked

__all__ = ["BookCard", "BookContents", "BookDraft", "BookStyle", "BookView", "SetAside"]


class BookOffer(Shown):
    # What a new book is steered by, unless its author says otherwise.
    steering: Steering
    genres: list[str]
    prompt_packs: list[str]


class NewBook(Asked):
    """`source` is the id of the notes, the world or the story. A retelling is of a story.

    An empty title, premise or language is taken from the source.
    """

    steering: Steering
    start: Literal["premise", "notes", "world", "story", "retelling"] = "premise"
    source: str = ""
    # What the book calls the player of a world or a story.
    player: str = Field(default="", max_length=200)


class BookRun(Asked):
    until: Until = "published"
    chapters: int = Field(default=1, ge=1, le=1000)


class BookProgress(Shown):
    running: bool
    stamp: str
    # Chapters of this run.
    done: int
    total: int
    spent: Spending
    spent_on_draft: Spending
    # Of a model that it may be waiting for, while that is fetched or loaded.
    loading: ModelProgress | None
    failure: Failure | None


class EngineChange(Asked):
    engine: StoryEngine
    confirmed: bool


class BookText(Asked):
    text: str = Field(max_length=1_000_000)


class KeptVersion(Asked):
    index: int


class BookRetry(Asked):
    """By default, from the stage at which the draft is blocked."""

    stage: Retried | None = None


class ChapterNumber(Asked):
    number: int


class LastChapter(Asked):
    chapter: str = Field(min_length=1)
