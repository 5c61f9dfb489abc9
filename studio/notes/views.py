"""A set of notes, as an interface is shown it."""

from ...runtime.shown import Shown
from .clashes import Check
from .records import Chunk, EntityKind, Extract, Sort, Verdict


class NotesCard(Shown):
    id: str
    title: str
    changed_at: float


class NotesSource(Shown):
    digest: str
    name: str
    chunks: int
    unread: int
    # Pages of a PDF that have no text.
    blank_pages: list[int]


class NotesPassage(Shown):
    source: str
    chunk: Chunk


class FailedPassage(NotesPassage):
    reason: str


class NotesView(Shown):
    id: str
    title: str
    # A guess at its tag.
    language: str
    kinds: list[EntityKind]
    sources: list[NotesSource]
    # Those that were taken out, and can be put back.
    removed: list[NotesSource]
    failed: list[FailedPassage]
    # Why some of what the model wrote was left out: the latest hundred.
    dropped: list[str]
    pending: int
    confirmed: int
    rejected: int
    # How many have been made. Then the last, with what was done another way in it.
    worlds: int
    world: str
    remarks: list[str]


class SourceAdded(Shown):
    name: str
    # False if the notes had the same words already, under that name.
    is_new: bool


class ReadingEstimate(Shown):
    model: str
    small: bool
    calls: int
    tokens: int


class FindSource(NotesPassage):
    quote: str


class RivalFind(Shown):
    id: str
    extract: Extract
    source: FindSource


class FindClash(Shown):
    check: Check
    message: str
    others: list[RivalFind]


class FindView(Shown):
    id: str
    extract: Extract
    verdict: Verdict
    corrected: bool
    # What a decision names, so that it covers only what was shown.
    sightings: list[str]
    # The first few.
    sources: list[FindSource]
    clashes: list[FindClash]


class FindsView(Shown):
    """The first of those asked for. The counts and the lists of sightings are of them all."""

    finds: list[FindView]
    total: int
    # Among all that have the verdict.
    sorts: dict[Sort, int]
    clashing: int
    sightings: list[str]
    # Of the finds that clash with nothing.
    clear: int
    clear_sightings: list[str]
