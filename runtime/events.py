"""All that an interface is ever told about a story. `view.py` decides who is told what."""

import errno
import logging
from typing import Annotated, Literal

from pydantic import Field, field_serializer

from ..audio.mix import Mix
from ..spec.effects import Cue, Refusal
from ..spec.problems import LoadError
from ..spec.rule import NoticeStyle
from ..spec.sound import TrackType
from ..spec.values import Value
from .discretion import DISCREET, DISCREET_WORDS
from .errors import DiskFullError, RefusedError, StoreError
from .models.model import ModelError
from .models.roles import ModelRole
from .shown import Shown
from .state_view import ChangeView, PanelView, VariableView
from .steps import Persona, Usage

_log = logging.getLogger(__name__)


class TrackView(Shown):
    type: TrackType
    sound: str
    loops: bool
    volume: float
    fade_in: float
    fade_out: float
    max_duration: float | None


class InterfaceView(Shown):
    entry: str
    files: dict[str, str]


class EntryView(Shown):
    id: str
    name: str
    text: str


class WorldView(Shown):
    """A source, here and below, is the name of one of the story's files or an https address."""

    # The same for every story of one world.
    id: str
    # How often the story has moved to a newer version of it.
    version: int
    player: str
    character: str
    cover: str
    greetings: int
    panels: list[PanelView]
    ui: InterfaceView | None
    # Those with `player: read`.
    entries: list[EntryView]
    # Whoever is told this may not have the creator's view.
    play_only: bool = False
    # The sources of the world's images, by id.
    images: dict[str, str]
    name: str
    description: str
    language: str
    accent: str | None
    font: Literal["serif", "sans", "mono"]
    tracks: dict[str, TrackView]


class NoticeView(Shown):
    text: str
    style: NoticeStyle
    # It came before the narrator's reply, and is read before it.
    early: bool
    title: str
    image: str


class Prose(Shown):
    kind: Literal["prose"] = "prose"
    text: str


class Markup(Shown):
    """HTML from a world's rewrite. It has not been cleaned: that is for whoever shows it."""

    kind: Literal["markup"] = "markup"
    html: str


class Figure(Shown):
    kind: Literal["image", "video"]
    source: str
    alt: str = ""
    caption: str = ""
    size: Literal["sm", "md", "lg", "full"] = "md"
    placement: Literal["left", "center", "right"] = "center"


Piece = Annotated[Prose | Markup | Figure, Field(discriminator="kind")]


class Revision(Shown):
    """This step gives an earlier one new words. With none, that message is deleted."""

    step: str
    part: Literal["said", "text"]
    text: str
    pieces: list[Piece] | None


class ChannelView(Shown):
    name: str
    text: str


class BackgroundView(Shown):
    source: str
    blur: float
    dim: float
    opacity: float
    position: str


class CreatorDetail(Shown):
    raw: str
    fired: list[str]
    refused: list[Refusal]


class Spoken(Shown):
    """One person's words or action. `speaker` is empty where the host played alone."""

    author: str
    speaker: str
    text: str


class StepView(Shown):
    id: str
    # Its place in the line, from 0 for the greeting.
    depth: int
    kind: Literal["greeting", "turn", "action", "other"]
    # The player's words in a turn, or the label of the action taken.
    said: str
    # The same by speaker, where several played.
    spoken: list[Spoken]
    # The narration, in Markdown.
    text: str
    # How each is shown, where pictures or the world's rewrites make that more than its text.
    said_pieces: list[Piece] | None
    pieces: list[Piece] | None
    speaker: str
    portrait: str
    # The ids of the commands that it answers.
    inputs: list[str]
    channels: list[ChannelView]
    revision: Revision | None
    # How the reply ended: "stop", "length" (cut off), "stopped" (by the player), and others.
    finish: str
    notices: list[NoticeView]
    changes: list[ChangeView]
    usage: Usage | None
    detail: CreatorDetail | None


class ActionView(Shown):
    id: str
    label: str
    # The options to choose from, or None for a plain button.
    choices: list[Value] | None
    # What the player reads for each of them.
    choice_names: list[str]


# What is being done for it. Under the strict check it has no text until it has passed.
DraftStage = Literal["writing", "refereeing", "checking", "repairing"]


class Draft(Shown):
    """The reply being written. It is provisional: the committed step wins."""

    text: str = ""
    # The step whose narration it will take the place of, in a regenerate or a continue.
    replaces: str | None = None
    notices: list[NoticeView] = []
    stage: DraftStage = "writing"


class Failure(Shown):
    code: str
    message: str
    hint: str = ""

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        """Any other error than these is a fault of Taleloom's, and is logged."""
        match error:
            case ModelError():
                return cls(code=error.code, message=error.message, hint=error.hint)
            case StoreError():
                return cls(code=error.code, message=str(error))
            case RefusedError():
                return cls(code=error.refusal.code, message=str(error))
            case LoadError(problems=[first, *_]):
                return cls(code=first.code, message=first.message, hint=first.hint)
            case OSError(errno=errno.ENOSPC | errno.EDQUOT):
                hint = "Free some space, and try again."
                return cls(code=DiskFullError.code, message="The disk is full.", hint=hint)
            case OSError(errno=errno.EACCES | errno.EPERM | errno.EROFS):
                message = f"A file cannot be used: {error.strerror}."
                return cls(code="unwritable", message=message, hint="Check the data folder.")
        _log.error("Taleloom hit a fault of its own", exc_info=error)
        return cls(code="fault", message="Taleloom hit a fault of its own. What was saved is kept.")

    @property
    def words(self) -> str:
        """All of it in one text, as the asker may be told it."""
        return f"{self._told(self.message)} {self._hinted(self.hint)}".strip()

    @field_serializer("message")
    def _told(self, message: str) -> str:
        words = DISCREET.get() and DISCREET_WORDS.get(self.code)
        return words[0] if words else message

    @field_serializer("hint")
    def _hinted(self, hint: str) -> str:
        words = DISCREET.get() and DISCREET_WORDS.get(self.code)
        return words[1] if words else hint


class FlagView(Shown):
    """A message of the narrator's seems to contradict the story."""

    id: str
    step: str
    check: str
    message: str
    quote: str
    # The step that says otherwise.
    against: str | None
    against_depth: int


class Suggested(Shown):
    """What the player might say in answer to this step."""

    step: str
    choices: list[str]


class Subject(Shown):
    """What a picture is of: a step's scene, by the step's id, or an item, by its journal's name."""

    of: Literal["step", "item"]
    name: str


class IllustrationView(Shown):
    id: str
    subject: Subject
    alt: str
    width: int
    height: int


class Drawing(Shown):
    """A picture that was asked for, and is under way unless it has failed."""

    subject: Subject
    failure: Failure | None


class Trouble(Shown):
    """An aid has failed, and play goes on without it. `aid` is a role, "recall" or "canon"."""

    aid: str
    failure: Failure


class CanonStatus(Shown):
    """It follows the line a moment later, so its parts name the steps that they are about."""

    flags: list[FlagView] = []
    # Whether these two aids are on.
    suggests: bool = False
    illustrates: bool = False
    suggested: Suggested | None = None
    illustrations: list[IllustrationView] = []
    drawing: list[Drawing] = []
    # The role that is at work in the background.
    working: ModelRole | None = None
    troubles: list[Trouble] = []
    # It changes whenever something is added to the record, so that the journal can be read again.
    edition: int = 0


class Variants(Shown):
    """The swipes of the latest reply or greeting."""

    step: str
    index: int
    count: int


class Checkpoint(Shown):
    id: str
    name: str
    step: str
    turn: int
    # Seconds since 1970.
    made_at: float


class Status(Shown):
    turn: int
    variables: list[VariableView]
    actions: list[ActionView]
    mix: Mix
    background: BackgroundView | None
    checkpoints: list[Checkpoint]
    ending: str | None
    # The author's note.
    note: str
    persona: Persona
    variants: Variants
    # The player's words that have no reply yet.
    pending: list[str]
    # The same, with their authors.
    waiting: list[Spoken]
    # A reply is owed and none is being written: `retry` asks for it.
    unanswered: bool
    draft: Draft | None
    failure: Failure | None
    canon: CanonStatus


class Match(Shown):
    """`text` is what matched, between a little of what comes before and after it."""

    step: str
    depth: int
    turn: int
    part: Literal["said", "text"]
    before: str
    text: str
    after: str


class Found(Shown):
    """One match for each message of the line that has every word, the latest first."""

    matches: list[Match]
    # There may be more than are listed.
    count: int


class Node(Shown):
    """A greeting, turn or action in the tree, with the beginnings of its texts."""

    id: str
    # None for a greeting, of which there may be several.
    parent: str | None
    kind: Literal["greeting", "turn", "action"]
    turn: int
    said: str
    text: str
    on_line: bool
    ended: bool
    # The names of the checkpoints here.
    checkpoints: list[str]


class Total(Shown):
    """All of a story's calls to one model, on every branch."""

    model: str
    calls: int
    prompt_tokens: int
    cached_tokens: int
    reply_tokens: int
    seconds: float
    estimated: bool


class Snapshot(Shown):
    """Of a long story, only the last steps. Earlier ones are fetched when they are wanted."""

    type: Literal["snapshot"] = "snapshot"
    number: int
    world: WorldView
    steps: list[StepView]
    status: Status


class Update(Shown):
    """Keep the steps whose depth is below `keep`, and put these after them. Play the cues once.

    If they do not join on to those kept, they are all that is left, as in a snapshot.
    """

    type: Literal["update"] = "update"
    number: int
    keep: int
    steps: list[StepView]
    status: Status
    cues: list[Cue]


class Streamed(Shown):
    """More of the draft's text, or all of it anew."""

    type: Literal["append", "replace"]
    number: int
    text: str


class Aside(Shown):
    """A word about the call in progress: the model is thinking, or the call is being retried."""

    type: Literal["thinking", "remark"]
    number: int
    text: str


Event = Annotated[Snapshot | Update | Streamed | Aside, Field(discriminator="type")]
