"""The pieces of a prompt, each with what it is."""

from typing import Literal, NamedTuple

from ..models.model import Role

SectionKind = Literal[
    "instructions",
    "entries",
    "persona",
    "behavior-rules",
    "directive-format",
    "examples",
    "pins",
    "summary",
    "history",
    "message",
    "authors-note",
    "recalled",
    "facts",
    "secrets",
    "game-state",
    "narrator-notes",
    "player-wishes",
]


class Section(NamedTuple):
    kind: SectionKind
    role: Role
    text: str
    # The ids of the entries in it.
    entries: tuple[str, ...] = ()
