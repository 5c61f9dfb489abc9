"""Editing a world. W stands for /api/studio/worlds/{id}.

GET    /api/studio/drafts     -> DraftCard[]
POST   /api/studio/worlds     NewWorld -> DraftView
POST   W/draft                -> DraftView. Opens it. A bundled, zipped or foreign world is edited
                              as a copy in the library, and then `world` is the copy's id
GET    W/draft                -> DraftView. With nothing unsaved, it follows changes made outside
PATCH  W/draft                DraftChange -> DraftView. All of the edits, or none
DELETE W/draft?revision=N     -> DraftView. Back to the files; what was unsaved becomes a version
POST   W/save                 SaveDraft -> SaveResult
POST   W/folder               -> DraftView. Gives a `lone` world a folder in the library
GET    W/versions             -> VersionCard[], the newest first
GET    W/versions/{n}         -> VersionFiles
POST   W/versions/{n}/restore AtRevision -> DraftView
GET    W/media                -> MediaFile[]
POST   W/media?name=NAME      the file's bytes -> MediaFile, under a safe and free name
GET    W/media/file?name=NAME -> the file, or the sound `builtin:NAME`
DELETE W/media/file?name=NAME -> 204
POST   W/stories              NewTrial -> StoryCard. A story of the draft, which no list shows
PUT    W/stories/{story}      -> TrialMoved. Moves it to the draft as it is now
GET    W/stories/{story}/state -> VariableView[], hidden values included
POST   W/playtests            RunPlaytests -> PlaytestResult[]
GET    /api/studio/spec       -> WORLD_SPEC.md, as a download
GET    /api/studio/schema     -> the JSON schema of a world
GET    /api/studio/shapes     -> Shape. The format as forms need it

A refusal is 409, with one of these codes: `stale-draft` (`revision` is not the draft's: get it
again), `bad-edit`, `not-editable` (open it first), `lone-file`, `has-errors` (it cannot be played)
and `bad-media`. Too large an upload is 413.
"""

from typing import Literal

from ....runtime.shown import Shown
from ....studio.editing.edits import (
    BaseEdit,
    DraftEdit,
    InsertEdit,
    MoveEdit,
    PutEdit,
    RemoveEdit,
    RenameEdit,
    WriteEdit,
)
from ....studio.editing.shapes import Shape
from ....studio.editing.views import (
    DraftCard,
    DraftView,
    MediaFile,
    PlaytestResult,
    SaveResult,
    VersionCard,
)
from .base import Asked

__all__ = [
    "BaseEdit",
    "DraftCard",
    "DraftView",
    "InsertEdit",
    "MediaFile",
    "MoveEdit",
    "PlaytestResult",
    "PutEdit",
    "RemoveEdit",
    "RenameEdit",
    "SaveResult",
    "Shape",
    "VersionCard",
    "WriteEdit",
]


class NewWorld(Asked):
    """`text` is pasted YAML, which may have errors or a code fence, and has its own name."""

    start: Literal["template", "blank", "text"] = "template"
    name: str = ""
    text: str = ""


class AtRevision(Asked):
    revision: int


class DraftChange(Asked):
    """A change by the assistant becomes a version at once, with `note`."""

    revision: int
    edits: list[DraftEdit]
    who: Literal["you", "assistant"] = "you"
    note: str = ""


class ConflictChoice(Asked):
    """It decides the lines that both changed. The others are merged."""

    file: str
    digest: str
    keep: Literal["mine", "theirs"]


class SaveDraft(Asked):
    revision: int
    note: str = ""
    with_errors: bool = False
    choices: list[ConflictChoice] = []


class VersionFiles(Shown):
    files: dict[str, str]


class NewTrial(Asked):
    name: str = ""
    greeting: int = 0


class TrialMoved(Shown):
    """False if the story had this version already."""

    changed: bool


class RunPlaytests(Asked):
    """With no files, all of them."""

    files: list[str] = []
