"""Everything that is true in a story at one moment, and how it changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired

# Before Python 3.12, pydantic can only store this TypedDict.
from typing_extensions import TypedDict

from .dice import Dice
from .evaluate import Scope
from .paths import Path, get, put
from .values import Value


class Instruction(TypedDict):
    text: str
    rule: str
    choice: NotRequired[Value]
    # How many more prompts it goes into; absent until it is withdrawn.
    turns: NotRequired[int]
    place: NotRequired[Literal["top", "post"]]
    priority: NotRequired[int]


class Timer(TypedDict):
    unit: Literal["seconds", "turns"]
    # When it rings; while it is paused, how long it has left.
    due: float
    paused: NotRequired[bool]
    # It starts again each time it rings.
    every: NotRequired[float]


@dataclass(frozen=True, slots=True)
class Cause:
    kind: Literal["engine", "greeting", "directive", "referee", "rule", "formula", "player"]
    name: str = ""


ENGINE = Cause("engine")


@dataclass(slots=True)
class Change:
    """One value in the state, before and after. None means absent."""

    part: str
    path: Path
    old: Any
    new: Any
    cause: Cause


@dataclass(frozen=True)
class State:
    """Never changed in place. Every part is plain JSON, so a `Change` can describe any of them."""

    seed: str
    variables: dict[str, Any] = field(default_factory=dict)
    # The version of the world that it fits: how often the story had moved to a newer one.
    version: int = 0
    turn: int = 0
    # Which greeting the story opened with, and how many messages it has had, that one included.
    greeting: int = 0
    messages: int = 0
    draws: int = 0
    # Seconds of story time. It only runs while a timer needs it.
    clock: float = 0
    # The turn on which each rule with `once` or `cooldown` last fired.
    fired: dict[str, int] = field(default_factory=dict)
    # How often each rule with `times` has fired.
    counts: dict[str, int] = field(default_factory=dict)
    # How many messages there were when each entry with `sticky` or `cooldown` last woke.
    woken: dict[str, int] = field(default_factory=dict)
    # What `{{setvar}}` and its like have kept.
    memory: dict[str, Any] = field(default_factory=dict)
    # What `enable` and `disable` did, by "rules.ID", "entries.ID", "books.ID" or "variables.ID".
    enabled: dict[str, bool] = field(default_factory=dict)
    instructions: dict[str, Instruction] = field(default_factory=dict)
    timers: dict[str, Timer] = field(default_factory=dict)
    # What the narrator is told once, in the next prompt.
    notes: list[str] = field(default_factory=list)
    # A rule has asked for a narrator turn that has not been taken yet.
    narrate: bool = False
    # The loops that cues have started, with their volumes.
    loops: dict[str, float] = field(default_factory=dict)
    background: str | None = None
    ending: str | None = None

    def read(self, part: str, path: Path = ()) -> Any:
        return get(getattr(self, part), path)

    def after(self, changes: Iterable[Change]) -> "State":
        # `replace` would set every field in turn, which took a tenth of each step.
        state = object.__new__(State)
        object.__setattr__(state, "__dict__", parts := self.__dict__.copy())
        for change in changes:
            parts[change.part] = put(parts[change.part], change.path, change.new)
        return state

    def next_timer(self) -> tuple[float, str] | None:
        """When the next timer in seconds rings, and its name. An ending stops them all."""
        running = ((name, timer) for name, timer in self.timers.items() if "paused" not in timer)
        timed = [(timer["due"], name) for name, timer in running if timer["unit"] == "seconds"]
        return min(timed) if timed and self.ending is None else None

    def scope(self, purpose: str = "") -> Scope:
        """For looking only: its dice are repeatable, and spend none of the story's draws."""
        dice = Dice(f"{self.seed}:{self.turn}:{purpose}")
        return Scope(self.variables, dice, self.turn, None, self.greeting, None, self.memory.copy())
