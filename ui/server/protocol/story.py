"""One story's routes, and its websocket.

WS     /api/stories/{story}/socket    Command -> ServerMessage; it opens with a Snapshot
GET    /api/stories/{story}/steps?before=STEP[&count=N]  -> list[StepView], in order
GET    /api/stories/{story}/search?q=WORDS    -> Found
GET    /api/stories/{story}/tree              -> list[Node], parents first
GET    /api/stories/{story}/preview?step=STEP -> Preview
GET    /api/stories/{story}/trace?step=STEP[&find=WORDS]  -> Trace, which holds secrets
GET    /api/stories/{story}/usage             -> list[Total], one for each model
GET    /api/stories/{story}/export?format=markdown|json|jsonl  -> a file to save
GET    /api/stories/{story}/tracks?id=TRACK   -> a sound file
GET    /api/stories/{story}/media?name=FILE   -> one of the world's files
GET    /api/stories/{story}/pictures?id=ILLUSTRATION  -> a WebP picture
"""

from typing import Annotated, Literal

from pydantic import Field

from ....runtime.events import (
    Aside,
    Found,
    Node,
    Snapshot,
    Streamed,
    Subject,
    Total,
    Update,
)
from ....runtime.preview import Preview
from ....runtime.rooms.floor import Answering, Speech
from ....runtime.rooms.members import LONGEST_DESCRIPTION, Invited
from ....runtime.rooms.views import RoomView, Unseated
from ....runtime.shown import Shown
from ....runtime.trace import Trace
from ....spec.values import Value
from .base import Asked
from .journal import JournalChange

# The websocket's close code for a story that is not there or cannot be opened, after a `Refused`.
CANNOT_OPEN = 4404

# What the routes above answer with, besides what the websocket sends too.
ANSWERS = Found, Node, Preview, Total, Trace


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


class RegenerateCommand(Order):
    """Another variant of the latest reply, or of any turn in the tree, which starts a branch."""

    type: Literal["regenerate"]
    step: str | None = None
    # A wish for this one reply.
    hint: str = Field(default="", max_length=4000)


class GoCommand(Order):
    """Move to a step of any branch. The branch that is left stays in the tree."""

    type: Literal["go"]
    step: str


class NoteCommand(Order):
    """Set the author's note, which goes into every prompt on every branch."""

    type: Literal["note"]
    text: str = Field(max_length=20_000)


class PersonaCommand(Order):
    """Change who the player is, from here on. A new snapshot follows."""

    type: Literal["persona"]
    name: str = Field(max_length=200)
    description: str = Field(max_length=4000)


class AnnotateCommand(Order):
    """Change the journal. It need not wait for a reply, and never moves the story."""

    type: Literal["annotate"]
    change: JournalChange


class RepairCommand(Order):
    """Regenerate a flagged reply, telling the narrator what its flags found."""

    type: Literal["repair"]
    step: str


class IllustrateCommand(Order):
    """Have a picture drawn, in place of any that there is. It need not wait for a reply.

    `stop_drawing` gives up one that is under way or has failed. `remove_picture` erases one.
    """

    type: Literal["illustrate", "stop_drawing", "remove_picture"]
    subject: Subject


class RoomCommand(Order):
    """Set who may speak when, and when the narrator answers."""

    type: Literal["room"]
    speech: Speech
    answering: Answering
    seconds: float = Field(ge=1, le=3600)


class CharacterCommand(Order):
    """An invited player's own. What they have said keeps the old name."""

    type: Literal["character"]
    name: str = Field(max_length=200)
    description: str = Field(max_length=LONGEST_DESCRIPTION)


class PlaceCommand(Order):
    type: Literal["place"]
    member: str
    place: Invited


class MemberCommand(Order):
    """Pass for a player, or take someone's seat away."""

    type: Literal["skip", "remove"]
    member: str


class TypingCommand(Order):
    """It holds for a few seconds, or until `say`."""

    type: Literal["typing"]


class OwnCommand(Order):
    """Say nothing in this turn or round, or take back one's own waiting words."""

    type: Literal["pass", "withdraw"]


class PlainCommand(Order):
    """`retry` answers pending words, in a room whoever has yet to speak. `discard` drops them.

    `play_on` lifts an ending. `update_world` moves to the version that `WorldFiles` offers.
    `catch_up` has the aids take up what failed, or what they have just been turned on for.
    """

    type: Literal["continue", "stop", "retry", "discard", "play_on", "update_world", "catch_up"]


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
    | RegenerateCommand
    | GoCommand
    | NoteCommand
    | PersonaCommand
    | AnnotateCommand
    | RepairCommand
    | IllustrateCommand
    | RoomCommand
    | CharacterCommand
    | PlaceCommand
    | MemberCommand
    | TypingCommand
    | OwnCommand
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


class ProblemView(Shown):
    file: str
    line: int
    message: str
    hint: str


class WorldFiles(Shown):
    """How the world's files stand to the story. It follows the first snapshot, and each change."""

    type: Literal["files"] = "files"
    # The story has just moved to their version.
    reloaded: bool = False
    # Why they cannot be loaded.
    problems: list[ProblemView] = []
    # Names their version, if that is not the story's.
    other: str | None = None
    # That version was saved after the story was last played.
    is_news: bool = False


ServerMessage = Annotated[
    Snapshot
    | Update
    | Streamed
    | Aside
    | WorldFiles
    | RoomView
    | Unseated
    | Accepted
    | Done
    | Refused,
    Field(discriminator="type"),
]
