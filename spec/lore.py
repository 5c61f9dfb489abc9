"""Entries, and the books that switch parts of a world on and off together."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from .base import Chance, Extras, Part, Text, Texts, one_or_many
from .expressions import Expression

EntryPlace = Literal["top", "examples", "history", "post", "outlet"]
# What asked for a reply: a message, a regenerate, a continue, or a rule.
Move = Literal["say", "regenerate", "continue", "narrate"]


class Book(Part):
    """Entries, variables and rules that name it are active only while it is."""

    name: Text = ""
    enabled: bool = True
    condition: Expression | None = Field(default=None, alias="if")
    # With keywords it starts closed. The player's message opens it, and `leave` closes it.
    keywords: Texts = ()
    leave: Texts = ()
    whole_words: bool = True
    # Opening it closes every other exclusive book.
    exclusive: bool = False
    extras: Extras = {}


class Entry(Part):
    shorthand = "text"

    name: Text = ""
    text: Text
    enabled: bool = True
    book: Text = ""
    condition: Expression | None = Field(default=None, alias="if")
    # Whether a world's own interface may read it.
    player: Literal["read", "hidden"] = "hidden"

    # What wakes it. A keyword between slashes is a pattern.
    keywords: Texts = ()
    whole_words: bool = True
    case_sensitive: bool = False
    also_any: Texts = ()
    also_all: Texts = ()
    unless_any: Texts = ()
    unless_all: Texts = ()
    scan_depth: int | None = Field(default=None, ge=0)
    # More text to search: `persona`, or other entries by id.
    scan_also: Texts = ()
    moves: Annotated[tuple[Move, ...], BeforeValidator(one_or_many)] = ()
    chance: Chance = 1

    # With `settings.recursion`, the text of one entry can wake another.
    woken_by: Literal["both", "messages", "entries"] = "both"
    # By default, triggered entries do and always-sent ones do not.
    wakes_others: bool | None = None
    # Entries woken by entries wait for those of lower levels to run out.
    level: int = Field(default=1, ge=1)

    # Of one group, one entry is sent: by `wins_group` and priority, else drawn by weight.
    groups: Texts = ()
    weight: float = Field(default=100, ge=0, allow_inf_nan=False)
    wins_group: bool = False
    most_hits_wins: bool = False

    # In messages: how long it stays once woken, then rests, and how long the story must be.
    sticky: int = Field(default=0, ge=0)
    cooldown: int = Field(default=0, ge=0)
    delay: int = Field(default=0, ge=0)

    place: EntryPlace | None = None
    # In the history: how many messages come after it, and whose words it passes for.
    depth: int | None = Field(default=None, ge=0)
    role: Literal["system", "user", "assistant"] = "system"
    # It is sent only where `{{outlet::NAME}}` stands.
    outlet: Text = ""
    # When triggered entries pass their budget, the lowest go first.
    priority: int = 0
    ignore_budget: bool = False
    extras: Extras = {}

    @property
    def triggered(self) -> bool:
        return bool(self.keywords) or self.condition is not None

    @property
    def wakes(self) -> bool:
        return self.triggered if self.wakes_others is None else self.wakes_others

    @property
    def placed(self) -> EntryPlace:
        """What comes and goes belongs late, where it leaves the prompt's front unchanged."""
        if self.place or self.outlet:
            return self.place or "outlet"
        return "history" if self.triggered or self.depth is not None else "top"
