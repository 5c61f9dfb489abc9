"""Where a book stands after one of its chapters, and what in that bears on a question."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from ...runtime.canon.ledger import Claim, Ledger, Source
from ...runtime.canon.ledger.layer import holding
from ...runtime.canon.ledger.relations import LOCATED_IN, OWNED_BY, SINGLE
from ...runtime.canon.recall import Retriever
from ...runtime.canon.terms import terms_of
from .knowing import believes, is_hidden
from .records import Chapter, Lore, Origin
from .threads import BookThread, threads_of

ORIGIN = "origin"
# The chapters whose text is at hand.
RECENT = 3
# Or finding enough for someone who knows little would take the whole ledger.
_FACTS_WEIGHED = 250
_MOST_FOUND = 60
# So many of a person's things, and of what they were told, come before what is relevant.
_MOST_HELD, _MOST_HEARSAY, _HEARSAY_WEIGHED = 5, 6, 200
# Nobody is in such a relation without knowing it.
_OWN_DOING = LOCATED_IN, "wants", "loves", "serves", "member_of", "ally_of", "enemy_of"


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
        truth, ids = self.ledger.truth, {self.ledger.id_of(name) for name in names if name}
        claims = list(truth.claims.values())
        theirs = (c for c in reversed(claims) if not ids.isdisjoint(_parties(c)))
        own = _newest(truth.find(id, how) for id in sorted(ids) for how in SINGLE)
        held = _newest(c for id in sorted(ids) for c in holding(truth.pointing_to(OWNED_BY, id)))
        state = chain(own, islice(held, _MOST_HELD * len(ids)))
        self._claims += [_Note(self.ledger.sentence(c)) for c in claims[len(self._claims) :]]
        self._claim_index.sync(self._claims)
        found = (claims[hit.index] for hit in self._claim_index.search(about, _MOST_FOUND))
        return _once(c for c in chain(state, found, theirs, reversed(claims)) if not c.until)

    def known_to(self, name: str, about: str, names: Sequence[str] = ()) -> Iterator[Claim]:
        """What a character takes to be so, rightly or not. Being true does not put a fact here."""
        who = self.ledger.id_of(name)
        beliefs = self.ledger.beliefs.get(who)
        held = holding(beliefs.hearsay()) if beliefs else ()

        def as_known(claim: Claim) -> Claim | None:
            believed = beliefs and beliefs.find(claim.subject, claim.relation, claim.value)
            learned = self._has_learned(self.ledger, who, claim)
            if believed and not (learned and claim.source.at > believed.source.at):
                return believed
            return claim if learned else None

        # What they hold against the truth matters most, and no search of the truth finds it.
        holds = self.ledger.truth.holds
        hearsay = [c for c in held if c.told_by and not holds(c.subject, c.relation, c.value)]
        wanted = set(terms_of(about))
        nearest = sorted(
            hearsay[:_HEARSAY_WEIGHED],
            key=lambda c: (not c.lie, -len(wanted.intersection(terms_of(c.value)))),
        )
        weighed = islice(self.facts(about, (name, *names)), _FACTS_WEIGHED)
        known = filter(None, map(as_known, weighed))
        return _once(chain(nearest[:_MOST_HEARSAY], known, hearsay))

    def knows(self, name: str, claim: Claim, now: Ledger | None = None) -> bool:
        """Whether the book shows that they do. `now` is the ledger during the next chapter."""
        ledger = now or self.ledger
        who = ledger.id_of(name)
        return believes(ledger, who, claim) or self._has_learned(ledger, who, claim)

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

    def _has_learned(self, ledger: Ledger, who: str, claim: Claim) -> bool:
        """Without being told: their own doing, common knowledge, and what they were there for."""
        doer = claim.value if claim.relation == OWNED_BY else claim.subject
        if who == doer and claim.relation in (OWNED_BY, *_OWN_DOING) and not claim.secret:
            return True
        if is_hidden(ledger, claim):
            return False
        if who and who in _parties(claim):
            return True
        if not ledger.shown.holds(claim.subject, claim.relation, claim.value):
            return False
        if not claim.source.at:
            return True
        contract = self.chapters[claim.source.at - 1].contract
        # Where its witnesses are named, the rest of the cast were elsewhere.
        witnessed = any(claim.id in layer.claims for layer in ledger.beliefs.values())
        return who in map(ledger.id_of, (contract.viewpoint,) if witnessed else contract.cast)


def _index() -> Retriever:
    return Retriever(neighbours=False)


def _newest(claims: Iterable[Claim | None]) -> list[Claim]:
    return sorted(filter(None, claims), key=lambda claim: -claim.source.at)


def _parties(claim: Claim) -> tuple[str, str]:
    return claim.subject, claim.value


def _once(claims: Iterable[Claim]) -> Iterator[Claim]:
    seen: set[str] = set()
    for claim in claims:
        if claim.id not in seen:
            seen.add(claim.id)
            yield claim
