"""A story's journal. The websocket's `annotate` command makes these changes to it.

GET    /api/stories/{story}/journal[?role=creator]  -> Journal, which for a creator holds secrets
"""

from typing import Annotated, Literal

from pydantic import Field

from ....runtime.canon.journal import Journal
from .base import Asked

__all__ = ["Journal", "JournalChange"]


class Reword(Asked):
    """Correct a fact's value, an event's summary or a thread's title."""

    do: Literal["reword"]
    id: str
    text: str


class Strike(Asked):
    """Strike out a fact, an event or a thread, or dismiss a flag."""

    do: Literal["strike"]
    id: str


class Describe(Asked):
    """Correct an entity, which goes by its present name."""

    do: Literal["describe"]
    entity: str
    name: str
    aliases: list[str]
    about: str
    kind: str


class Merge(Asked):
    do: Literal["merge"]
    entity: str
    into: str


class StrikeEntity(Asked):
    do: Literal["strike_entity"]
    entity: str


class AddFact(Asked):
    do: Literal["add_fact"]
    subject: str = ""
    # The subject's, if it is new.
    kind: str = "other"
    relation: str
    value: str


class MoveThread(Asked):
    do: Literal["move_thread"]
    id: str
    closed: bool


class AddPin(Asked):
    """A note for every prompt. One that names a step goes when that step does."""

    do: Literal["pin"]
    text: str
    step: str | None = None


class Rewrite(Asked):
    """Edit a pinned note or a summary."""

    do: Literal["rewrite"]
    id: str
    text: str


class Withdraw(Asked):
    """Undo a correction, remove a pinned note, or have a summary written again."""

    do: Literal["withdraw"]
    id: str


JournalChange = Annotated[
    Reword
    | Strike
    | Describe
    | Merge
    | StrikeEntity
    | AddFact
    | MoveThread
    | AddPin
    | Rewrite
    | Withdraw,
    Field(discriminator="do"),
]
