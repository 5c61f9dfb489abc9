"""What a creator does with a set of notes, apart from having a model read it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from ...runtime.asking import refused
from ...runtime.canon.ledger import Source
from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.proposing import UnfitError
from ...runtime.store.works import Record, Works
from ..wiki import Wiki
from .clashes import Clash, clashes
from .confirmed import ledger_of
from .contents import Contents
from .kinds import MOST_KINDS, settled
from .merging import Find, names_of
from .records import (
    Added,
    Corrected,
    Decided,
    EntityKind,
    Extract,
    Installed,
    Notebook,
    Shelved,
    Sighting,
    Sort,
    Verdict,
)
from .tidying import MAX_CHARACTERS, tidy, too_long
from .verifying import checked
from .views import (
    FailedPassage,
    FindClash,
    FindSource,
    FindsView,
    FindView,
    NotesCard,
    NotesSource,
    NotesView,
    RivalFind,
    SourceAdded,
)
from .world import language_of

_LONGEST_TITLE, _MOST_SOURCES, _MOST_RIVALS, _MOST_DROPPED = 80, 5, 3, 100


class Notebooks:
    """Every method blocks, and raises `NoSuchWorkError` for an unknown id."""

    def __init__(self, works: Works) -> None:
        self._works = works

    def create(self, title: str) -> str:
        return self._works.create(_title(title), Notebook(title=_title(title))).id

    def all(self) -> list[NotesCard]:
        head = self._works.head
        return [
            NotesCard(id=each.id, title=head(each.id, Notebook).title, changed_at=each.changed_at)
            for each in self._works.all(Notebook)
        ]

    def contents(self, id: str) -> Contents:
        return Contents(self._works, id)

    def erase(self, id: str) -> None:
        self.contents(id)
        self._works.erase(id)

    def change(self, id: str, title: str | None, kinds: Sequence[EntityKind] | None) -> None:
        head = self.contents(id).head
        if len(own := head.kinds if kinds is None else settled(kinds)) > MOST_KINDS:
            raise refused("The kinds", f"there may be {MOST_KINDS} at most, with person and group")
        title = head.title if title is None else _title(title)
        self._works.commit(id, head=Notebook(title=title, kinds=own))

    def add(self, id: str, source: Added) -> SourceAdded:
        contents = self.contents(id)
        if known := contents.sources.get(source.digest):
            return SourceAdded(name=known.name, is_new=False)
        if sum(len(c.text) for c in (*contents.chunks.values(), *source.chunks)) > MAX_CHARACTERS:
            raise too_long()
        old = contents.every_source.get(source.digest)
        self._works.commit(id, [Shelved(digest=source.digest, away=False) if old else source])
        return SourceAdded(name=(old or source).name, is_new=True)

    def shelve(self, id: str, digest: str, *, away: bool) -> None:
        """A source's finds go with it, and come back with it as they were decided."""
        if (source := self.contents(id).every_source.get(digest)) is None:
            raise refused("That", "these notes have no such source")
        if away:
            self._works.commit(id, [Shelved(digest=digest, away=True)])
        else:
            self.add(id, source)

    def decide(self, id: str, sightings: Sequence[str], verdict: Verdict) -> None:
        if not {each.id for each in self.contents(id).sightings}.issuperset(sightings):
            raise refused("The decision", "these notes have no such finding")
        self._works.commit(id, [Decided(sightings=tuple(sightings), verdict=verdict)])

    def correct(self, id: str, find_id: str, extract: Extract | None) -> None:
        """Correcting a find confirms it. With no extract, it is again as found, and pending."""
        contents = self.contents(id)
        # A find's id is that of a sighting, which a correction may have joined to another find.
        having = (f for f in contents.finds if any(each.id == find_id for each in f.sightings))
        if (find := next(having, None)) is None:
            raise refused("The correction", "these notes have no such finding")
        own = find.sightings
        if extract:
            try:
                extract = checked(extract, [each.name for each in contents.head.kinds])
            except UnfitError as reason:
                raise refused("The correction", str(reason)) from None
            # Whatever went by an alias that is now struck out is a find of its own again.
            struck = {*map(name_key, find.extract.aliases)} - names_of(extract)
            own = [each for each in own if name_key(each.extract.subject) not in struck] or own
        ids = tuple(each.id for each in own)
        apart = tuple(each.id for each in find.sightings if each.id not in ids)
        records: list[Record] = [
            Corrected(sightings=ids, extract=extract),
            Decided(sightings=ids, verdict="confirmed" if extract else "pending"),
        ]
        if apart:
            records += (
                Corrected(sightings=apart, extract=None),
                Decided(sightings=apart, verdict="pending"),
            )
        self._works.commit(id, records)

    def view(self, id: str) -> NotesView:
        contents = self.contents(id)
        verdicts = Counter(each.verdict for each in contents.finds)
        unread = Counter(contents.source_of(each.id).digest for each in contents.unread)
        worlds = self._works.records(id, Installed)
        made = worlds[-1] if worlds else Installed(world="")
        sources = [
            NotesSource(
                digest=digest,
                name=each.name,
                chunks=len(each.chunks),
                unread=unread[digest],
                blank_pages=list(each.blank_pages),
            )
            for digest, each in contents.every_source.items()
        ]
        return NotesView(
            id=id,
            title=contents.head.title,
            language=language_of("".join(each.text[:40] for each in contents.chunks.values())),
            kinds=list(contents.head.kinds),
            sources=[each for each in sources if each.digest in contents.sources],
            removed=[each for each in sources if each.digest not in contents.sources],
            failed=[
                FailedPassage(
                    source=contents.source_of(at).name, chunk=contents.chunks[at], reason=why
                )
                for at, why in contents.failed.items()
            ],
            dropped=[why for each in contents.reads for why in each.dropped][-_MOST_DROPPED:],
            pending=verdicts["pending"],
            confirmed=verdicts["confirmed"],
            rejected=verdicts["rejected"],
            worlds=len(worlds),
            world=made.world,
            remarks=list(made.remarks),
        )

    def finds(
        self, id: str, verdict: Verdict, only: Sort | Literal["clashing"] | None, most: int
    ) -> FindsView:
        contents = self.contents(id)
        clashing = clashes(contents.finds)
        having = [each for each in contents.finds if each.verdict == verdict]
        wanted = [
            each
            for each in having
            if only in (None, each.extract.sort) or (only == "clashing" and each.id in clashing)
        ]
        clear = [each for each in wanted if each.id not in clashing]
        return FindsView(
            finds=[_shown(contents, each, clashing.get(each.id, ())) for each in wanted[:most]],
            total=len(wanted),
            sorts=Counter(each.extract.sort for each in having),
            clashing=sum(each.id in clashing for each in having),
            sightings=[seen.id for each in wanted for seen in each.sightings],
            clear=len(clear),
            clear_sightings=[seen.id for each in clear for seen in each.sightings],
        )

    def wiki(self, id: str) -> Wiki:
        contents = self.contents(id)

        def place_of(source: Source) -> str:
            chunk = contents.chunks[source.node]
            at = f"p. {chunk.page}" if chunk.page else f"L{chunk.line}"
            return " · ".join((contents.source_of(chunk.id).name, *chunk.headings[-1:], at))

        return Wiki(ledger_of(contents.finds), place_of)


def _title(typed: str) -> str:
    if not (title := tidy(typed)[:_LONGEST_TITLE].strip()):
        raise refused("The title", "it is empty")
    return title


def _shown(contents: Contents, find: Find, against: Sequence[Clash]) -> FindView:
    def source(seen: Sighting) -> FindSource:
        name, chunk = contents.source_of(seen.chunk).name, contents.chunks[seen.chunk]
        return FindSource(source=name, chunk=chunk, quote=seen.quote)

    def rival(other: Find) -> RivalFind:
        return RivalFind(id=other.id, extract=other.extract, source=source(other.sightings[0]))

    firsts: dict[str, Sighting] = {}
    for seen in find.sightings:
        firsts.setdefault(seen.chunk, seen)
    return FindView(
        id=find.id,
        extract=find.extract,
        verdict=find.verdict,
        corrected=find.corrected,
        sightings=[each.id for each in find.sightings],
        sources=[*map(source, list(firsts.values())[:_MOST_SOURCES])],
        clashes=[
            FindClash(check=check, message=message, others=[*map(rival, others[:_MOST_RIVALS])])
            for check, others, message in against
        ],
    )
