"""What an inspector shows. Each `why` is a sentence, with the world's own words in backticks."""

from typing import Literal

from ...rules.log import Verdict
from ...spec.effects import Refusal
from ..models.model import Role
from ..prompt.lore import Reason
from ..prompt.sections import SectionKind
from ..shown import Shown
from ..steps import StepKind, Usage


class SectionTrace(Shown):
    kind: SectionKind
    role: Role
    text: str
    entries: list[str]
    tokens: int
    # How many of its characters, from the first, lie in the reused prefix.
    reused: int


class PromptTrace(Shown):
    """The messages are the sections, with neighbours of one role joined by a blank line.

    Tokens are estimated. `usage` has the server's own counts.
    """

    model: str
    sections: list[SectionTrace]
    tokens: int
    room: int
    # The front that is the same as in the prompt of the turn before.
    reused_tokens: int
    usage: Usage | None


class EntryTrace(Shown):
    id: str
    name: str
    sent: bool
    reason: Reason
    why: str


class DirectiveTrace(Shown):
    source: str
    applied: bool
    why: str


class RuleTrace(Shown):
    id: str
    name: str
    when: list[str]
    # Which of its parts ran, if one did.
    ran: Literal["then", "else"] | None
    verdict: Verdict | Literal["not-woken"]
    why: str
    # Such as "health: 45 → 65".
    changes: list[str]


class Trace(Shown):
    """Entries that were sent come first and rules that ran, then the near misses, then the rest."""

    step: str
    kind: StepKind
    turn: int
    # The player's words or the action's label, and the narrator's reply as it came.
    said: str
    raw: str
    # False if playing the step again gave something else, as after the author's note was changed.
    exact: bool
    prompt: PromptTrace | None
    entries: list[EntryTrace]
    directives: list[DirectiveTrace]
    rules: list[RuleTrace]
    # In a large world, how many more there are than are listed.
    more_entries: int
    more_rules: int
    # What else could not be done: a rule's line, a macro, a pattern.
    refused: list[Refusal]
