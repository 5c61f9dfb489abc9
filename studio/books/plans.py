"""What a book means to do: its story engine, its arc, and the next chapter's contract and beats.

These are stored, and the author can edit each.
"""

from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from ...runtime.canon.findings import Finding
from ...runtime.canon.ledger import Statement

Timing = Literal["immediate", "near", "arc", "slow", "endgame"]
Hook = Literal["crisis", "mystery", "desire", "emotion", "choice"]
Conflict = Literal["clash", "bargain", "search", "escape", "deceit", "dilemma", "ordeal"]
M = TypeVar("M", bound=BaseModel)


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def changed(part: M, **changes: Any) -> M:
    return part.model_copy(update=changes)


class Character(Part):
    """How someone decides. Everyone else may read this, so it holds no secret."""

    name: str
    wants: str = ""
    method: str = ""
    fears: str = ""
    # What they will not do.
    boundary: str = ""


class Ability(Part):
    name: str
    # What each use must be seen to cost.
    cost: str


class StoryEngine(Part):
    """What makes more story, chapter after chapter."""

    experience: str
    situation: str
    opposition: str
    scarcity: str
    failure_cost: str
    # Signs that it has run out.
    exhaustion: tuple[str, ...]
    # The one that the finale answers.
    question: str = ""
    # The first is the protagonist.
    cast: tuple[Character, ...] = ()
    # Of the world. No chapter may break one.
    rules: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()


class Condition(Part):
    text: str
    # The chapter that met it, and the words that show it.
    met_in: int | None = None
    quote: str = ""


class Arc(Part):
    """It has no set length, and closes when its conditions are met."""

    number: int
    title: str
    goal: str
    resistance: str
    cost: str
    conditions: tuple[Condition, ...]
    first_chapter: int
    # Closing it completes the book.
    finale: bool = False

    @property
    def lacks(self) -> list[int]:
        """The indexes of the conditions that are still to be met."""
        return [n for n, each in enumerate(self.conditions) if each.met_in is None]


class Direction(Part):
    """One way that the book might end. None is a commitment."""

    text: str
    status: Literal["possible", "supported", "endangered", "ruled_out"] = "possible"
    # The id of the published event that rules it out.
    because: str = ""


class Course(Part):
    arc: Arc | None = None
    directions: tuple[Direction, ...] = ()

    @property
    def needs_arc(self) -> bool:
        return self.arc is None or not (self.arc.lacks or self.arc.finale)

    @property
    def complete(self) -> bool:
        return self.arc is not None and self.arc.finale and not self.arc.lacks


class Change(Part):
    """A fact that the chapter must make true or end, or that someone must learn in it."""

    subject: str
    relation: str
    value: str
    ends: bool = False
    learned_by: tuple[str, ...] = ()
    # The id of the secret that is learned, if it is one.
    secret: str = ""
    # Nobody else can know of it.
    private: bool = False


class ThreadStep(Part):
    """What the chapter does to a thread, or to a question in the reader's mind."""

    title: str
    move: Literal["plant", "advance", "pay_off"]
    # These three are read when it is planted.
    kind: Literal["thread", "question"] = "thread"
    payoff: str = ""
    timing: Timing = "arc"


class Contract(Part):
    title: str
    viewpoint: str
    cast: tuple[str, ...]
    place: str
    goal: str
    obstacle: str
    # Every option costs something.
    choice: str
    changes: tuple[Change, ...]
    payoff: str
    next_pressure: str
    # What deleting the chapter would lose.
    loss: str
    conflict: Conflict = "clash"
    hook: Hook = "choice"
    # The names and ideas that the reader meets for the first time, besides the cast.
    introduces: tuple[str, ...] = ()
    threads: tuple[ThreadStep, ...] = ()
    # Indexes of the arc's conditions that it sets out to meet.
    meets: tuple[int, ...] = ()
    # It gives away something that the book has long kept back.
    reveal: bool = False
    # How many of a played story's episodes it tells, from the first untold.
    retells: int = 0


class Beat(Part):
    actor: str
    action: str
    # What answers it, and what that changes.
    reaction: str
    # Items, and abilities of the story engine.
    uses: tuple[str, ...] = ()
    # What the actor must know to do it.
    relies_on: tuple[Statement, ...] = ()
    # Indexes of the earlier beats that cause it, and of the contract's changes that it makes.
    follows: tuple[int, ...] = ()
    makes: tuple[int, ...] = ()


class Plan(Part):
    idea: str
    beats: tuple[Beat, ...]


class Opinion(Part):
    # The agent's name, and the character if it speaks for one.
    agent: str
    character: str = ""
    # The index of the plan that it is about.
    plan: int
    stance: Literal["support", "revise", "reject", "abstain"]
    comment: str = ""
    findings: tuple[Finding, ...] = ()


class Room(Part):
    """What the writers' room did. A repaired plan is added to those proposed."""

    panel: Literal["lean", "full"]
    plans: tuple[Plan, ...]
    opinions: tuple[Opinion, ...] = ()
    chosen: int
    # What still stands against the chosen plan. An error blocks the chapter.
    findings: tuple[Finding, ...] = ()
    # What the evidence gate found in each plan.
    gate: tuple[tuple[Finding, ...], ...] = ()

    @property
    def plan(self) -> Plan:
        return self.plans[self.chosen]
