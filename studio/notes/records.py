"""What is kept of a set of notes. All else is worked out from these."""

from typing import Literal

from pydantic import ConfigDict

from ...runtime.shown import Shown
from ...runtime.store.works import Record

Sort = Literal["entity", "claim", "rule", "event", "knowledge"]
Stance = Literal["knows", "secret", "believes"]
Verdict = Literal["pending", "confirmed", "rejected"]


class _Part(Shown):
    model_config = ConfigDict(extra="forbid")


class EntityKind(_Part):
    name: str
    about: str = ""


class Chunk(_Part):
    id: str
    text: str
    # The headings that it stands under, the outermost first.
    headings: tuple[str, ...] = ()
    # Where it begins: a line of a text, or a page of a PDF.
    line: int | None = None
    page: int | None = None


class Extract(_Part):
    """One thing that the notes say."""

    sort: Sort
    # An entity's name, or whom the rest is about.
    subject: str = ""
    # What an entity is, a claim's value, or the sentence of any other sort.
    text: str = ""
    # Of an entity.
    kind: str = ""
    aliases: tuple[str, ...] = ()
    # Of a claim: one of the ledger's relations, or an aspect such as `eye_colour`.
    relation: str = ""
    # Who acts in an event, or holds a piece of knowledge.
    people: tuple[str, ...] = ()
    place: str = ""
    stance: Stance = "knows"


class Sighting(_Part):
    """An extract, with the words of one chunk that bear it out."""

    id: str
    chunk: str
    quote: str
    extract: Extract


class Notebook(Record):
    stored_as = "notes"

    title: str
    # Empty until they are derived, or the creator writes them.
    kinds: tuple[EntityKind, ...] = ()


class Added(Record):
    stored_as = "notes-added"

    # Of its words, so the same notes saved another way are one source.
    digest: str
    name: str
    chunks: tuple[Chunk, ...]
    blank_pages: tuple[int, ...] = ()


class Shelved(Record):
    """A source is taken out, or put back."""

    stored_as = "notes-shelved"

    digest: str
    away: bool


class Read(Record):
    stored_as = "notes-read"

    chunks: tuple[str, ...]
    sightings: tuple[Sighting, ...] = ()
    # Why some of what the model wrote was left out.
    dropped: tuple[str, ...] = ()
    # Why none of it could be used.
    failure: str = ""


class Classed(Record):
    """A small model's answer on one name."""

    stored_as = "notes-classed"

    name: str
    kind: str


class Decided(Record):
    stored_as = "notes-decided"

    sightings: tuple[str, ...]
    verdict: Verdict


class Corrected(Record):
    stored_as = "notes-corrected"

    sightings: tuple[str, ...]
    # None takes the correction back.
    extract: Extract | None


class Installed(Record):
    stored_as = "notes-installed"

    world: str
    remarks: tuple[str, ...] = ()
