"""What the ledger holds."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Source:
    """Where a record comes from. In a story, `node` is a step and `at` its depth."""

    node: str
    at: int
    quote: str = ""


@dataclass(frozen=True, slots=True)
class Entity:
    id: str
    name: str
    kind: str
    source: Source
    aliases: tuple[str, ...] = ()
    about: str = ""
    # The entity as the player knows it, or None if they have not met it.
    shown: "Entity | None" = None


@dataclass(frozen=True, slots=True)
class Claim:
    id: str
    # An entity's id, as is the value where the relation names one. Empty for the story itself.
    subject: str
    relation: str
    value: str
    source: Source
    # What ended it.
    until: Source | None = None
    # It was only said, by `told_by` if that is known.
    hearsay: bool = False
    told_by: str = ""
    lie: bool = False
    secret: str = ""


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    summary: str
    source: Source
    actors: tuple[str, ...] = ()
    place: str = ""
    uses: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Thread:
    id: str
    title: str
    source: Source
    advanced: Source
    closed: Source | None = None
