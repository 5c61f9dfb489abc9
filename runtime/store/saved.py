"""A story as the store takes and gives it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...spec.package import Package
from ...spec.world import World
from ..canon.annotations import Annotation
from ..events import Checkpoint
from ..line import Line
from ..rooms.floor import Floor
from ..rooms.members import Member
from ..steps import Input, Setup, Step, Usage


@dataclass(frozen=True, slots=True)
class Saved:
    """What it takes to play on."""

    id: str
    source: str
    world: World
    setup: Setup
    line: Line
    # The ids of the variants of the line's latest reply.
    variants: list[str]
    pending: list[Input]
    checkpoints: list[Checkpoint]
    # Its annotations are read only when they are wanted.
    annotated: bool
    # The id of the user whose story it is.
    host: str
    # When each pending input became due an answer, if it is.
    due: Mapping[str, float] = field(default_factory=dict)
    # Both are empty until a room is opened.
    floor: Floor | None = None
    members: Sequence[Member] = ()


@dataclass(frozen=True, slots=True)
class Call:
    """One call to a model, whatever became of its reply."""

    model: str
    prompt_tokens: int
    cached_tokens: int | None
    reply_tokens: int
    seconds: float
    estimated: bool
    made_at: float = field(default_factory=time.time)

    @classmethod
    def of(cls, usage: Usage) -> "Call":
        counts = usage.prompt_tokens, usage.cached_tokens, usage.reply_tokens
        return cls(usage.model, *counts, usage.seconds, usage.estimated)


@dataclass(frozen=True, slots=True)
class Whole:
    """All that there is of a story."""

    package: Package
    source: str
    setup: Setup
    line: Line
    # Every step, parents first, and the variants of a reply in their order.
    tree: Sequence[Step]
    title: str = ""
    pending: Sequence[Input] = ()
    checkpoints: Sequence[Checkpoint] = ()
    calls: Sequence[Call] = ()
    annotations: Sequence[Annotation[Any]] = ()
    # The bytes of each illustration, by its annotation's id.
    pictures: Mapping[str, bytes] = field(default_factory=dict)
