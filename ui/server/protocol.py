"""Every message between the browser and the server. The web app's types are made from these.

GET    /api/worlds                    -> list[WorldCard]
GET    /api/worlds/{world}/cover      -> an image
GET    /api/stories                   -> list[StoryCard], the latest first
POST   /api/imports?name=FILE[&into=WORLD]  the file's bytes -> Imported
POST   /api/stories    NewStory       -> StoryCard
GET    /api/stories/{story}/tracks?id=TRACK   -> a sound file
GET    /api/stories/{story}/media?name=FILE   -> one of the world's files
WS     /api/stories/{story}/socket    Command -> ServerMessage; it opens with a Snapshot
GET    /api/model                     -> ModelStatus
PUT    /api/model      ModelChoice    -> ModelStatus
POST   /api/model/list ModelChoice    -> list[str]

A failed request answers with a `Failure`.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ...runtime.events import Aside, Failure, Shown, Snapshot, Streamed, Update
from ...spec.values import Value

# The websocket's close code for a story that is not there or cannot be opened, after a `Refused`.
CANNOT_OPEN = 4404


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class WorldCard(Shown):
    id: str
    name: str
    description: str = ""
    author: str = ""
    tags: list[str] = []
    accent: str | None = None
    has_cover: bool = False
    # What the player is called if they give no name.
    player: str = ""
    # Why it cannot be played, as `file:line: …` lines. Empty for a sound world.
    problems: list[str] = []


class StoryCard(Shown):
    id: str
    world: str
    name: str
    turn: int
    excerpt: str
    ended: bool
    # Seconds since 1970.
    played_at: float


class ImportNote(Shown):
    kind: Literal["repaired", "will-not-run", "warning"]
    text: str


class Imported(Shown):
    """With `into`, a lorebook or bundle is added to that world, and a chat is played in it."""

    kind: Literal["world", "lorebook", "chat"]
    world: WorldCard
    # The story that a chat became.
    story: StoryCard | None
    notes: list[ImportNote]


class NewStory(Asked):
    world: str
    name: str = Field(default="", max_length=200)
    description: str = Field(default="", max_length=4000)


class PresetCard(Shown):
    id: str
    label: str
    base_url: str
    needs_key: bool
    # A key for it is already stored, or in the server's environment.
    has_key: bool


class ModelProgress(Shown):
    label: str
    done: int
    total: int | None


class ModelStatus(Shown):
    """Poll this while it is `preparing`."""

    state: Literal["unchosen", "preparing", "ready", "failed"]
    name: str
    preset: str | None
    base_url: str | None
    embedded: bool
    progress: ModelProgress | None
    # Something the user should know, such as that the tiny model stands in for a larger one.
    remark: str
    failure: Failure | None
    presets: list[PresetCard]


class ModelChoice(Asked):
    """`{"model": "embedded"}` runs on this computer. Any other is tried before it is saved."""

    model: str = ""
    preset: str | None = None
    base_url: str | None = None
    key: str | None = Field(default=None, repr=False)
    context: int | None = Field(default=None, ge=256)


class Order(Asked):
    # Unique, and the same on a resend. `say`, `act` and `set` are applied once for each id.
    id: str = Field(min_length=1, max_length=64, pattern=r"^[\w-]+$")


class SayCommand(Order):
    type: Literal["say"]
    text: str


class ActCommand(Order):
    type: Literal["act"]
    action: str
    choice: Value = None


class SetCommand(Order):
    type: Literal["set"]
    values: dict[str, Value]


class TellCommand(Order):
    """A note for the narrator's next prompt only."""

    type: Literal["tell"]
    text: str


class ReviseCommand(Order):
    """Reword any message, or with no text delete it. Later turns and the state stay."""

    type: Literal["revise"]
    step: str
    part: Literal["said", "text"]
    text: str


class GreetCommand(Order):
    """Start again from a greeting. What was set and done before the first turn comes along."""

    type: Literal["greet"]
    index: int
    # True starts clean.
    fresh: bool = False


class CheckpointCommand(Order):
    """Name the story as it stands. The command's id becomes the checkpoint's."""

    type: Literal["checkpoint"]
    name: str = Field(default="", max_length=200)


class RestoreCommand(Order):
    """Go to a checkpoint, or forget it."""

    type: Literal["restore", "forget"]
    checkpoint: str


class SwipeCommand(Order):
    """Show another variant of the latest reply, or another greeting."""

    type: Literal["swipe"]
    index: int


class EditCommand(Order):
    """Correct the latest reply. Its directives stand unless the new text brings its own."""

    type: Literal["edit"]
    text: str


class RewindCommand(Order):
    """Take back this step and all that followed it."""

    type: Literal["rewind"]
    step: str


class PlainCommand(Order):
    """`retry` answers pending words again, and `discard` takes them back."""

    type: Literal["regenerate", "continue", "stop", "retry", "discard"]


Command = Annotated[
    SayCommand
    | ActCommand
    | SetCommand
    | TellCommand
    | ReviseCommand
    | GreetCommand
    | CheckpointCommand
    | RestoreCommand
    | SwipeCommand
    | EditCommand
    | RewindCommand
    | PlainCommand,
    Field(discriminator="type"),
]


class Accepted(Shown):
    """The command is in hand. A player's input is on disk by now."""

    type: Literal["accepted"] = "accepted"
    id: str


class Done(Shown):
    """The command has run its course, and every event that came of it has been sent."""

    type: Literal["done"] = "done"
    id: str


class Refused(Shown):
    """The command was not carried out. This may follow an `Accepted`."""

    type: Literal["refused"] = "refused"
    id: str | None
    message: str


ServerMessage = Annotated[
    Snapshot | Update | Streamed | Aside | Accepted | Done | Refused, Field(discriminator="type")
]


def explain(errors: Sequence[Mapping[str, Any]]) -> str:
    """What is wrong with a message, without its values: one of them may be a key."""
    return "; ".join(f"{'.'.join(map(str, error['loc']))}: {error['msg']}" for error in errors)
