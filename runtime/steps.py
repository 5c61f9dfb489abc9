"""A story is a tree of immutable steps. These are what it stores."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal
from uuid import uuid4

from pydantic import Field

from ..rules import Notice
from ..spec.effects import Cue, Refusal, Signal, Stage, Write
from ..spec.lore import Move
from ..spec.state import Change, State
from ..spec.values import Value
from .memory import Memory

LOCAL_USER = "00000000-0000-4000-8000-000000000001"
# Every so many steps one carries the whole state, which bounds the work of finding any other's.
SNAPSHOT_EVERY = 64


def new_id() -> str:
    return str(uuid4())


@dataclass(frozen=True, slots=True, kw_only=True)
class _Input:
    # An interface picks the id, and sends the same one again if it is unsure that it was heard.
    id: str = field(default_factory=new_id)
    author: str = LOCAL_USER
    # The name of the author's character, where several play.
    speaker: str = ""


@dataclass(frozen=True, slots=True)
class Greet(_Input):
    index: int
    kind: Literal["greet"] = "greet"


@dataclass(frozen=True, slots=True)
class Say(_Input):
    text: str
    kind: Literal["say"] = "say"


@dataclass(frozen=True, slots=True)
class Act(_Input):
    action: str
    choice: Value = None
    kind: Literal["act"] = "act"


@dataclass(frozen=True, slots=True)
class Set(_Input):
    values: dict[str, Value]
    # A creator's write, which needs no access.
    forced: bool = False
    kind: Literal["set"] = "set"


@dataclass(frozen=True, slots=True)
class Wait(_Input):
    seconds: float
    kind: Literal["wait"] = "wait"


@dataclass(frozen=True, slots=True)
class Tell(_Input):
    """A note from an interface, for the narrator's next prompt only."""

    text: str
    kind: Literal["tell"] = "tell"


@dataclass(frozen=True, slots=True)
class Revise(_Input):
    """New words for an earlier message, or none to delete it. Later turns and the state stay."""

    step: str
    part: Literal["said", "text"]
    text: str
    kind: Literal["revise"] = "revise"


@dataclass(frozen=True, slots=True)
class Keep(_Input):
    """Variables with `keep`, carried over from the line that the story has left."""

    values: dict[str, Value]
    kind: Literal["keep"] = "keep"


@dataclass(frozen=True, slots=True)
class PlayOn(_Input):
    """Lift an ending. The story may yet reach another."""

    kind: Literal["play_on"] = "play_on"


@dataclass(frozen=True, slots=True)
class Adapt(_Input):
    """The state is fitted to a newer version of the world."""

    kind: Literal["adapt"] = "adapt"


# What an interface can ask for.
Asked = Say | Act | Set | Tell | Revise | PlayOn
Input = Annotated[Greet | Asked | Wait | Keep | Adapt, Field(discriminator="kind")]
StepKind = Literal["greeting", "turn", "action", "other"]


@dataclass(frozen=True, slots=True)
class Persona:
    name: str = ""
    description: str = ""


@dataclass(frozen=True, slots=True)
class Window:
    """The part of the story that a prompt held: from this depth on, given this many tokens."""

    first: int
    room: int
    # The tokens that the rest of the prompt left for the history and its memory.
    spare: int = 0
    # Once the history is nearly full: the next cut will take the steps before about this depth.
    leaving: int = 0


@dataclass(frozen=True, slots=True)
class Prompted:
    """What building a prompt leaves behind. It becomes part of the state with the reply."""

    window: Window | None = None
    # The entries whose `sticky` or `cooldown` starts now.
    woken: tuple[str, ...] = ()
    # The state's `memory` after the prompt's macros, if they changed it.
    memory: dict[str, Value] | None = None
    # What could not be done, such as a pattern that passed its time limit.
    refused: tuple[Refusal, ...] = ()
    # When it was built, in seconds since 1970, for `{{idle}}`.
    at: float | None = field(default=None, compare=False)
    # What else it takes to build it again, and a checksum to tell that it came out the same.
    move: Move = "say"
    model: str = ""
    directives: bool = True
    wishes: tuple[str, ...] = ()
    revised: tuple[Revise, ...] = ()
    remembered: Memory | None = None
    party: tuple[Persona, ...] = ()
    checksum: int = 0


@dataclass(frozen=True, slots=True)
class Usage:
    """What a reply cost. Cached tokens are among the prompt's, where the server reports them."""

    model: str
    prompt_tokens: int
    cached_tokens: int | None
    reply_tokens: int
    # Until the first word, and in all.
    first_seconds: float
    seconds: float
    # The server gave no counts.
    estimated: bool


@dataclass(frozen=True, slots=True)
class Ruling:
    """What the referee found in a reply. It is kept, so that settling again needs no model."""

    # Changes that the prose shows and no directive made.
    writes: tuple[Write, ...] = ()
    # The statements of `story shows` triggers that it bears out.
    shown: tuple[str, ...] = ()
    seconds: float = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Narration:
    """What the narrator wrote: one raw part, and one more for each time it was continued."""

    parts: tuple[str, ...]
    finish: str = "stop"
    prompted: Prompted = Prompted()
    # How many parts, from the first, were rewritten: their directives stand and their prose goes.
    rewritten: int = 0
    usage: Usage | None = field(default=None, compare=False)
    ruling: Ruling | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    id: str
    parent: str | None
    depth: int
    # The variants of one reply share this: it is the id of the first of them.
    family: str
    kind: StepKind
    # A turn that a rule asked for has none.
    inputs: tuple[Input, ...]
    # What an action's button said when it was pressed.
    label: str = ""
    narration: Narration | None = None
    text: str = ""
    # The speaker, face and pictures that the reply asked for, and that the world has.
    staged: tuple[Stage, ...] = ()
    channels: tuple[Signal, ...] = ()
    # Shown to the player, and kept from the narrator.
    aside: bool = False
    changes: tuple[Change, ...] = ()
    fired: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()
    refused: tuple[Refusal, ...] = ()
    cues: tuple[Cue, ...] = ()
    snapshot: State | None = None

    @property
    def said(self) -> str:
        return words_of(self.inputs)

    @property
    def asked(self) -> str:
        """The words or the action, as a transcript has them."""
        return _under(self.inputs[0].speaker, self.label) if self.label else self.said

    @property
    def narrated(self) -> bool:
        return self.kind in ("greeting", "turn")


@dataclass(frozen=True, slots=True)
class Setup:
    """What holds for a whole story, on every branch."""

    seed: str = field(default_factory=new_id)
    persona: Persona = Persona()
    # Starting values, which win over the world's and the greeting's.
    start: dict[str, Value] = field(default_factory=dict)
    # The author's note, and how many messages follow it in a prompt.
    note: str = ""
    note_depth: int = 0
    # How often the story has moved to a newer version of its world.
    version: int = 0
    # It began as a chat from elsewhere, whose greetings it has in place of the world's.
    from_chat: bool = False


def words_of(inputs: Sequence[Input]) -> str:
    return "\n\n".join(_under(say.speaker, say.text) for say in inputs if isinstance(say, Say))


def typed_in(inputs: Sequence[Input]) -> str:
    """Without the speakers' names, which are no keywords for a rule."""
    return "\n\n".join(say.text for say in inputs if isinstance(say, Say))


def _under(speaker: str, text: str) -> str:
    """Every line has its speaker's name, so that none can be typed as another's."""
    if not speaker:
        return text
    return "\n".join(f"{speaker}: {line}" for line in text.splitlines() if line.strip())
