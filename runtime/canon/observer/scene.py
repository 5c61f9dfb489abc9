"""One turn's words, and what the ledger held when they were written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ....spec.keywords import Keyword, Matcher
from ....spec.world import World
from ..ledger import Claim, Entity, Layer, Ledger, Source
from ..ledger.ledger import name_key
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
        ids = {
            name: entity.id
            for entity in self.ledger.entities.values()
            if entity.id != self.ledger.player
            for name in (entity.name, *entity.aliases)
        }
        found = names_in(f"{self.voice}\n{self.said}\n{self.text}", list(ids))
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

    def held(self, layer: Layer) -> Iterator[Claim]:
        """What held when the turn began, the latest first."""
        claims = reversed(layer.claims.values())
        return (c for c in claims if self.is_earlier(c.source) and not self.is_earlier(c.until))

    @cached_property
    def terms(self) -> set[str]:
        return terms(f"{self.said}\n{self.text}")

    @cached_property
    def touched(self) -> list[Claim]:
        """The secrets that the turn's words come near, the nearest first."""
        secrets = (c for c in self.ledger.truth.current() if c.secret)
        private = (c for c in self.ledger.guarded() if not c.secret and self.is_earlier(c.source))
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
        keywords = ((Keyword.read(word), word) for word in (secret.keywords if secret else ()))
        return bool(Matcher(keywords).find(text))

    def _nearness(self, claim: Claim) -> float:
        if self._has_keyword(claim, f"{self.said}\n{self.text}"):
            return 1
        words = terms(self.ledger.sentence(claim))
        # A long secret can be told in a few of its words, and any can be passed on in none.
        share = len(words & self.terms) / min(len(words) or 1, 6)
        beliefs = (self.ledger.beliefs.get(id) for id in self.named)
        kept = any(layer and claim.id in layer.claims for layer in beliefs)
        return max(share, _NEAR if kept and CONFIDING.search(self.text) else 0)
