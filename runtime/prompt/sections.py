"""The pieces of a prompt, each with what it is."""

from collections.abc import Iterable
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


def joined(sections: Iterable[Section]) -> list[Section]:
    """Without empty ones, and with neighbours of one role joined by a blank line."""
    result: list[Section] = []
    role = None
    for section in sections:
        if not section.text:
            continue
        if section.role == role:
            text = f"{result[-1].text}\n\n{section.text}"
            result[-1] = Section(result[-1].kind, section.role, text)
        else:
            result.append(section)
            role = section.role
    return result
