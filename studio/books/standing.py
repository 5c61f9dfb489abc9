"""Where a book stands after one of its chapters, and what in that bears on a question."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from ...runtime.canon.ledger import Claim, Ledger, Source, Statement, relation
from ...runtime.canon.recall import Retriever
from .records import Chapter, Lore, Origin
from .threads import BookThread, threads_of

ORIGIN = "origin"
# The chapters whose text is at hand.
RECENT = 3
_MOST_FOUND = 60


@dataclass(frozen=True, slots=True)
class _Note:
    text: str
    speaker: str = ""


class Standing:
    """A record's `Source.at` is its chapter's number, and 0 for what was so before the book."""

    def __init__(self, origin: Origin, chapters: Iterable[Chapter] = ()) -> None:
        self.origin = origin
        self.ledger = Ledger.amended_by(origin.amendments)
        for number, delta in enumerate(origin.deltas):
            self.ledger.apply(delta, f"{ORIGIN}:{number}", Source(ORIGIN, 0))
        self.chapters: list[Chapter] = []
        # The texts of the last few chapters, in order.
        self.recent: list[str] = []
        self._claims: list[_Note] = []
        self._claim_index, self._summary_index = _index(), _index()
        for chapter in chapters:
            self.add(chapter)

    def add(self, chapter: Chapter, text: str | None = None) -> None:
        self.ledger.apply(chapter.delta, chapter.id, Source(chapter.id, chapter.number))
        self.chapters.append(chapter)
        self.recent = self.recent if text is None else [*self.recent, text][-RECENT:]

    @property
    def number(self) -> int:
        """Of the next chapter."""
        return len(self.chapters) + 1

    @property
    def untold(self) -> Sequence[str]:
        """The episodes of a played story that no chapter has told yet."""
        return self.origin.episodes[sum(each.contract.retells for each in self.chapters) :]

    def threads(self) -> list[BookThread]:
        return threads_of(self.ledger, self.chapters)

    def facts(self, about: str, names: Sequence[str] = ()) -> Iterator[Claim]:
        """What is true now, secrets too. First how those named stand, then by relevance."""
        truth, ids = self.ledger.truth, {self.ledger.id_of(name) for name in names}
        claims = list(truth.claims.values())
        theirs = [c for c in reversed(claims) if not c.until and not ids.isdisjoint(_parties(c))]
        state = (claim for claim in theirs if relation(claim.relation).single)
        self._claims += [_Note(self.ledger.sentence(c)) for c in claims[len(self._claims) :]]
        self._claim_index.sync(self._claims)
        found = (claims[hit.index] for hit in self._claim_index.search(about, _MOST_FOUND))
        return _once(c for c in chain(state, found, theirs, reversed(claims)) if not c.until)

    def known_to(self, name: str, about: str, names: Sequence[str] = ()) -> Iterator[Claim]:
        """What a character takes to be so, rightly or not. Being true does not put a fact here."""
        who = self.ledger.id_of(name)
        beliefs = self.ledger.beliefs.get(who)
        held = list(beliefs.current())[::-1] if beliefs else []

        def as_known(claim: Claim) -> Claim | None:
            believed = beliefs and beliefs.find(claim.subject, claim.relation, claim.value)
            learned = self._has_learned(who, claim)
            if believed and not (learned and claim.source.at > believed.source.at):
                return believed
            return claim if learned else None

        # What they hold against the truth matters most, and no search of the truth finds it.
        holds = self.ledger.truth.holds
        mistaken = (c for c in held if c.told_by and not holds(c.subject, c.relation, c.value))
        return _once(
            chain(mistaken, filter(None, map(as_known, self.facts(about, (name, *names)))))
        )

    def statement(self, claim: Claim) -> Statement:
        """A claim as a plan or a delta says it."""
        name = self.ledger.name
        value = name(claim.value) if relation(claim.relation).names else claim.value
        return Statement(
            subject=name(claim.subject), relation=claim.relation, value=value, secret=claim.secret
        )

    def story_so_far(self, about: str) -> Iterator[str]:
        """The last chapters, then the earlier ones that bear on this, each with its number."""
        lines = [f"Before the book: {told}" for told in self.origin.past]
        lines += [f"Chapter {each.number}: {each.summary}" for each in self.chapters]
        self._summary_index.sync(list(map(_Note, lines)))
        latest = range(len(lines) - 1, -1, -1)
        found = (hit.index for hit in self._summary_index.search(about, _MOST_FOUND))
        return (lines[n] for n in dict.fromkeys(chain(latest[:RECENT], found, latest)))

    def lore(self, about: str) -> Iterator[Lore]:
        """The most relevant first."""
        lore = self.origin.lore
        found = (hit.index for hit in self._lore_index.search(about, _MOST_FOUND))
        return (lore[n] for n in dict.fromkeys(chain(found, range(len(lore)))))

    @cached_property
    def _lore_index(self) -> Retriever:
        (index := _index()).sync([_Note(f"{each.name}. {each.text}") for each in self.origin.lore])
        return index

    def _has_learned(self, who: str, claim: Claim) -> bool:
        """Common knowledge, what is about them, and what was done openly in their chapters."""
        if self.ledger.kept_from(who, self.statement(claim)):
            return False
        if claim.secret or not self.ledger.shown.holds(claim.subject, claim.relation, claim.value):
            return not claim.secret and who in _parties(claim)
        if not claim.source.at or who in _parties(claim):
            return True
        return who in map(self.ledger.id_of, self.chapters[claim.source.at - 1].contract.cast)


def _index() -> Retriever:
    return Retriever(neighbours=False)


def _parties(claim: Claim) -> tuple[str, str]:
    return claim.subject, claim.value


def _once(claims: Iterable[Claim]) -> Iterator[Claim]:
    seen: set[str] = set()
    for claim in claims:
        if claim.id not in seen:
            seen.add(claim.id)
            yield claim
