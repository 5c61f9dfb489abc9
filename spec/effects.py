"""What a reply or a rule asks the engine to do, and the engine's "no"."""

from dataclasses import dataclass, field
from typing import Literal

from .paths import Path
from .values import Value

Operation = Literal[
    "set", "add", "subtract", "multiply", "toggle", "append", "merge", "push", "delete"
]


@dataclass(frozen=True, slots=True)
class Write:
    """A change to a variable. The path starts with its id; an unquoted value is `Plain`."""

    path: Path
    operation: Operation
    value: Value = None
    source: str = ""


@dataclass(frozen=True, slots=True)
class Cue:
    """An order to the sound. `stop` on the track `all` stops every one."""

    track: str
    action: Literal["play", "stop", "volume", "crossfade"]
    volume: float | None = None
    fade: float | None = None
    chain: str | None = None
    source: str = ""


@dataclass(frozen=True, slots=True)
class Stage:
    """Who speaks, or what is shown."""

    part: Literal["speaker", "face", "image", "video", "bg"]
    name: str
    source: str = ""
    # Where in the prose it stood, and what came after its name: `alt`, `caption`, `size`…
    at: int = 0
    options: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Signal:
    """Text captured from a reply: an event for rules, or a channel for the world's interface."""

    to: Literal["event", "channel"]
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Refusal:
    """Something that was not done. `reason` completes "… was refused: " and has no full stop."""

    source: str
    code: str
    reason: str


# `source` is each one's text as written. A directive that could not be read is a `Refusal`,
# and keeps its place in the reading order.
Effect = Write | Cue | Stage | Signal | Refusal
