"""One turn's words, and what the ledger held when they were written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ....spec.keywords import Keyword, Matcher, fold, matcher_for
from ....spec.world import World
from ..ledger import Claim, Entity, Layer, Ledger, Source
from ..ledger.layer import MOST_READ
from ..ledger.ledger import name_key
from ..ledger.relations import SINGLE
from ..passages import Passage
from ..prose import SPEECH, sentence_spans
from ..quotes import is_quoted
from ..terms import terms_of

CONFIDING = re.compile(
    r"\b(?:everything|secrets?|the truth|whole story)\b|秘密|真相|真実|すべて|全て|一切",
    re.IGNORECASE,
)
_NARRATOR = World.model_fields["character"].default
_NEAR = 0.5
FIRST_PERSON = frozenset(("i", "me", "my", "myself", "私", "僕", "俺", "わたし", "我"))
SECOND_PERSON = frozenset(
    ("you", "your", "yourself", "player", "user", "{{user}}", "あなた", "君", "きみ", "你", "您")
)


def terms(text: str) -> set[str]:
    return set(terms_of(text))


def names_in(text: str, names: Sequence[str]) -> set[str]:
    keywords = ((Keyword.plain(name_key(name), True, False), name) for name in names)
    return Matcher(keywords).find(text)


@dataclass(frozen=True)
class Scene:
    ledger: Ledger
    world: World
    player: str
    said: str
    text: str
    # The character in whose voice the narration is, if any.
    voice: str
    depth: int
    # Whose words `said` holds, if not the player's alone.
    sayer: str = ""

    @classmethod
    def of(cls, ledger: Ledger, world: World, player: str, passages: Sequence[Passage]) -> "Scene":
        said = "\n".join(each.text for each in passages if each.part == "said")
        told = [each for each in passages if each.part == "text"]
        voice = told[0].speaker if told and told[0].speaker != _NARRATOR else ""
        text = "\n".join(each.text for each in told).strip()
        sayer = next((each.speaker for each in passages if each.part == "said"), "")
        return cls(ledger, world, player, said, text, voice, told[0].depth if told else 0, sayer)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Of the narration's sentences."""
        spans = sentence_spans(self.text)
        return [(start, end) for start, end in spans if self.text[start:end].strip()]

    @cached_property
    def sentences(self) -> list[str]:
        return [self.text[start:end].strip() for start, end in self.spans]

    def order(self, quote: str) -> int:
        """The number, from 1, of the sentence in which a quote ends. 0 if it is in none."""
        if not is_quoted(quote, self.text):
            return 0
        low, high = 0, len(self.spans) - 1
        while low < high:
            middle = (low + high) // 2
            found = is_quoted(quote, self.text[: self.spans[middle][1]])
            low, high = (low, middle) if found else (middle + 1, high)
        return low + 1

    def is_only_spoken(self, quote: str) -> bool:
        """Whether these words are a character's, and nowhere the narrator's."""
        spoken = any(is_quoted(quote, speech) for speech in SPEECH.findall(self.text))
        return spoken and not is_quoted(quote, SPEECH.sub(" | ", self.text))

    def has_name(self, name: str) -> bool:
        return bool(names_in(f"{self.voice}\n{self.said}\n{self.text}", [name]))

    @cached_property
    def named(self) -> dict[str, str]:
        """The known entities that the turn names, by id, each with the name that it uses."""
        text, player = f"{self.voice}\n{self.said}\n{self.text}", self.ledger.player
        # Most names are nowhere in it, and this sees so at a fraction of a matcher's cost.
        folded = fold(text)
        near = {self.ledger.id_of(key) for key in self.ledger.names() if key.rstrip("* ") in folded}
        entities = filter(None, map(self.ledger.entities.get, sorted(near - {player})))
        ids = {name: each.id for each in entities for name in (each.name, *each.aliases)}
        found = names_in(text, list(ids))
        return {ids[name]: name for name in sorted(found, key=lambda name: (len(name), name))}

    def seen(self, id: str) -> Entity | None:
        """An entity as the player knows it."""
        entity = self.ledger.entities.get(id)
        return entity and entity.shown

    def name(self, id: str) -> str:
        """One that gives nothing away. Empty if there is none."""
        return seen.name if (seen := self.seen(id)) else self.named.get(id, "")

    def is_earlier(self, source: Source | None) -> bool:
        """The ledger may already hold this turn, and later ones."""
        return source is not None and (not source.node or source.at < self.depth)

    def held(self, claims: Iterable[Claim]) -> Iterator[Claim]:
        """Those of a lookup that held when the turn began."""
        read = islice(claims, MOST_READ)
        return (c for c in read if self.is_earlier(c.source) and not self.is_earlier(c.until))

    def state(self, layer: Layer, subject: str, relation: str) -> Claim | None:
        """What held in a single-valued relation when the turn began."""
        last = next((c for c in layer.states(subject, relation) if self.is_earlier(c.source)), None)
        return None if last is None or self.is_earlier(last.until) else last

    def held_of(self, layer: Layer, subject: str) -> Iterator[Claim]:
        """Its states first, and each kind the latest first."""
        states = filter(None, (self.state(layer, subject, relation) for relation in SINGLE))
        yield from sorted(states, key=lambda claim: -claim.source.at)
        yield from self.held(layer.about(subject))

    @cached_property
    def terms(self) -> set[str]:
        return terms(f"{self.said}\n{self.text}")

    @cached_property
    def touched(self) -> list[Claim]:
        """The secrets that the turn's words come near, the nearest first."""
        secrets, guarded = self.ledger.truth.secrets(), self.ledger.guarded(MOST_READ)
        private = (c for c in guarded if not c.secret and self.is_earlier(c.source))
        near = [(self._nearness(claim), claim) for claim in (*secrets, *private)]
        return [claim for share, claim in sorted(near, key=lambda each: -each[0]) if share >= _NEAR]

    def could_tell(self, claim: Claim) -> bool:
        """Whether the narration has any word of it, besides the names of those it is about."""
        names = terms(" ".join(self.named.values()))
        words = terms(self.ledger.sentence(claim))
        shared = (words - names or words) & terms(self.text)
        return bool(shared) or self._has_keyword(claim, self.text)

    def _has_keyword(self, claim: Claim, text: str) -> bool:
        secret = self.world.secrets.get(claim.secret)
        return bool(secret and secret.keywords and matcher_for(secret.keywords, True).find(text))

    def _nearness(self, claim: Claim) -> float:
        if self._has_keyword(claim, f"{self.said}\n{self.text}"):
            return 1
        words = terms(self.ledger.sentence(claim))
        # A long secret can be told in a few of its words, and any can be passed on in none.
        share = len(words & self.terms) / min(len(words) or 1, 6)
        beliefs = (self.ledger.beliefs.get(id) for id in self.named)
        kept = self._confides and any(layer and claim.id in layer.claims for layer in beliefs)
        return max(share, _NEAR if kept else 0)

    @cached_property
    def _confides(self) -> bool:
        return bool(CONFIDING.search(self.text))
