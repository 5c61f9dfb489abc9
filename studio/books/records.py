"""What is stored of a book. Its head holds the work in hand, and its log all that is published."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from ...runtime.canon.findings import Finding
from ...runtime.canon.ledger import Amendment, Delta
from ...runtime.steps import new_id
from ...runtime.store.works import Record
from ..spending import Resumable, Spending
from ..style import Fingerprint
from .plans import Contract, Course, Part, Room, StoryEngine, ThreadStep
from .reviews import Version, errors

_Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
_Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000)]

# What a draft needs next. A blocked one needs its author.
Stage = Literal["arc", "contract", "room", "writing", "review", "revision", "ready", "blocked"]


class Steering(Part):
    """What the author can change at any time. It holds from the next call to a model."""

    title: _Line = ""
    author: _Line = ""
    premise: _Text = ""
    # A tag, such as "en".
    language: _Line = "en"
    genre: _Line = ""
    # Of a chapter: in words, or in characters where a script has no spaces.
    length: int = Field(default=1500, ge=50, le=20_000)
    # About how many chapters there should be. 0 leaves it open.
    chapters: int = Field(default=0, ge=0, le=10_000)
    # The next arc is the last.
    finish: bool = False
    # Wishes for the whole book, and for the next few chapters.
    intent: _Text = ""
    focus: _Text = ""
    banned: tuple[_Line, ...] = Field(default=(), max_length=500)
    # What it owes to another work, which adds to the audit.
    kinship: Literal["original", "spin_off", "fan_fiction"] = "original"
    revisions: int = Field(default=2, ge=0, le=5)
    prompt_pack: _Line = ""
    style: Fingerprint | None = None


class Overruling(Part):
    """The author went on in spite of these."""

    reason: _Text = ""
    findings: tuple[Finding, ...]
    at: float


class Draft(Part):
    """The next chapter, as far as it has come. Nothing in it is true yet."""

    # A new try takes a new one, so that it is not given the answers of the last.
    id: str = Field(default_factory=new_id)
    # The chapter that it follows. Unless that is the book's last, it is a rewriting.
    parent: str = ""
    course: Course = Course()
    contract: Contract | None = None
    # What code has against the contract.
    faults: tuple[Finding, ...] = ()
    room: Room | None = None
    versions: tuple[Version, ...] = ()
    # The index of the version that would be published.
    kept: int = 0
    revisions_left: int = 0
    # The last version is a revision that has yet to be weighed against the one kept.
    revised: bool = False
    overruled: tuple[Overruling, ...] = ()

    @property
    def version(self) -> Version | None:
        return self.versions[self.kept] if self.versions else None

    @property
    def unreviewed(self) -> int | None:
        """The version to review next: the one kept, or a revision of it that has just been made."""
        if self.version and self.version.review is None:
            return self.kept
        return len(self.versions) - 1 if self.revised else None

    @property
    def blocks(self) -> list[Finding]:
        """The errors that stand, and that the author has not overruled."""
        review = self.version and self.version.review
        found = *self.faults, *(self.room.findings if self.room else ())
        waived = {finding for each in self.overruled for finding in each.findings}
        found += review.findings if review else ()
        return [finding for finding in errors(found) if finding not in waived]

    @property
    def stage(self) -> Stage:
        if self.contract is None:
            return "arc" if self.course.needs_arc else "contract"
        if self.unreviewed is not None:
            return "review"
        if self.blocks:
            return "revision" if self.versions and self.revisions_left else "blocked"
        return "ready" if self.versions else "writing" if self.room else "room"


class Book(Resumable):
    stored_as = "book"

    steering: Steering
    engine: StoryEngine | None = None
    # The people, places and secrets that were drafted with the engine.
    invented: Delta = Delta()
    confirmed: bool = False
    # The last chapter of the book as it reads now, and its number.
    last: str = ""
    chapters: int = 0
    draft: Draft = Field(default_factory=Draft)
    # The part of `spent` that went on the engine and on published chapters.
    accounted: Spending = Spending()

    @property
    def spent_on_draft(self) -> Spending:
        """Since a chapter was last published, drafts that were given up included."""
        return self.spent - self.accounted

    @property
    def complete(self) -> bool:
        return self.draft.course.complete and self.draft.contract is None


class Lore(Part):
    name: str
    text: str
    # The writer may know it. The reader and the characters do not.
    hidden: bool = False
    # What woke it in the world that it comes from.
    keywords: tuple[str, ...] = ()


class Origin(Record):
    """All that was so before chapter one. It is a copy, so its source may change or go."""

    stored_as = "book-origin"

    kind: Literal["premise", "notes", "world", "story"] = "premise"
    name: str = ""
    deltas: tuple[Delta, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    lore: tuple[Lore, ...] = ()
    # What has happened already, in order.
    past: tuple[str, ...] = ()
    # What happened in a played story that the book is to tell again, in order.
    episodes: tuple[str, ...] = ()


class Chapter(Record):
    """What a published chapter changed. Chapters form a tree, since any can be rewritten."""

    stored_as = "book-chapter"

    id: str
    parent: str
    number: int
    summary: str
    # In words, or characters.
    length: int
    contract: Contract
    delta: Delta
    # Those of the contract's steps that the prose bears out.
    threads: tuple[ThreadStep, ...]
    # As the chapter leaves it.
    course: Course
    overruled: tuple[Overruling, ...] = ()
    spent: Spending
    published_at: float


class Manuscript(Record):
    """The draft that became a chapter, under its id. It is read only when asked for."""

    stored_as = "book-manuscript"

    draft: Draft

    def filed(self) -> str:
        return self.draft.id


class GivenUp(Record):
    """The text of a draft that was discarded or begun again."""

    stored_as = "book-given-up"

    title: str
    text: str
    at: float
