"""The ledger's lines that matter to a scene, best first."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from ..ledger import Claim, Layer, Ledger, relation
from ..ledger.layer import holding
from ..ledger.relations import LOCATED_IN, OWNED_BY, STATUS, TIME
from .claims import sentence
from .scene import Scene

_MOST_LINES = 48
_MOST_ENTITIES = 16
# Of each kind of line, for one entity.
_EACH = 4
_MOST_THREADS, _THREADS_READ = 3, 200


@dataclass(frozen=True, slots=True)
class Facts:
    ledger: Ledger
    scene: Scene
    # The secrets that the player knows, and for each claim of a cover story, its secret.
    out: Container[str]
    covers: Mapping[str, str]
    # The wording of those secrets in play that have come out, by id.
    revealed: Mapping[str, str]
    # Whether an observer keeps the ledger up with the story.
    kept: bool

    def lines(self, found: Iterable[str]) -> tuple[str, ...]:
        """`found` has the ids of claims that the scene's words bring up."""
        scene, truth = self.scene, self.ledger.truth
        focus = list(dict.fromkeys((*scene.named, *scene.present)))[:_MOST_ENTITIES]
        focus += filter(None, (scene.player, scene.place))
        held = (holding(truth.pointing_to(OWNED_BY, id)) for id in (scene.player, *scene.present))
        about = (holding(truth.about(id)) for id in focus)
        lines = [
            *self._told(truth.find(id, STATUS) for id in focus),
            *self._told(truth.find(id, how) for id in focus for how in (OWNED_BY, LOCATED_IN)),
            *self.revealed.values(),
            *(line for id in scene.present[:_MOST_ENTITIES] for line in self._mistakes(id, focus)),
            *self._told([truth.find("", TIME)]),
            *self._threads(),
            *islice(self._told(truth.claims[id] for id in found), 2 * _EACH),
            *(line for claims in held for line in islice(self._told(claims), _EACH)),
            *(line for claims in about for line in islice(self._told(claims), _EACH)),
        ]
        return tuple(dict.fromkeys(lines))[:_MOST_LINES]

    def _told(self, claims: Iterable[Claim | None]) -> Iterator[str]:
        for claim in claims:
            if claim and claim.until is None and self._may_tell(claim):
                if claim.secret in self.revealed:
                    continue
                # With no observer, nothing notes that what the world declared has since changed.
                is_old = not (self.kept or claim.source.node) and relation(claim.relation).single
                yield "At the story's start: " * is_old + sentence(self.ledger, claim)

    def _may_tell(self, claim: Claim) -> bool:
        return not claim.secret or claim.secret in self.out

    def _mistakes(self, holder: str, focus: list[str]) -> Iterator[str]:
        if (mind := self.ledger.beliefs.get(holder)) is None:
            return
        name, heard = self.ledger.name, holding(mind.hearsay())
        seen = (mind.find(id, how) for id in focus for how in (STATUS, OWNED_BY, LOCATED_IN))
        claims = (each for each in (*heard, *filter(None, seen)) if self._may_tell(each))
        wrong = {each.id: each for each in claims if self._is_wrong(each, mind)}
        for claim in islice(wrong.values(), _EACH):
            # That a cover story is false is itself a part of the secret.
            is_cover = claim.id in self.covers and self.covers[claim.id] not in self.out
            believes = "believes" if is_cover else "wrongly believes"
            source = f", as {name(claim.told_by)} told them" if claim.told_by else ""
            yield f"{name(holder)} {believes}{source}: {self.ledger.sentence(claim)}"

    def _is_wrong(self, belief: Claim, mind: Layer) -> bool:
        if secret := self.covers.get(belief.id):
            return not mind.of_secret(secret)
        layer = self.ledger.truth
        if layer.holds(belief.subject, belief.relation, belief.value):
            return False
        true = layer.find(belief.subject, belief.relation, belief.value)
        if true is None and belief.relation in (OWNED_BY, LOCATED_IN):
            # A thing that is held lies nowhere, and one that lies somewhere is not held.
            true = layer.find(belief.subject, OWNED_BY) or layer.find(belief.subject, LOCATED_IN)
        return belief.lie or bool(true and self._may_tell(true))

    def _threads(self) -> Iterator[str]:
        newest = islice(reversed(self.ledger.threads.values()), _THREADS_READ)
        threads = sorted((t for t in newest if not t.closed), key=lambda t: -t.advanced.at)
        return (f"Still unresolved: {thread.title}" for thread in threads[:_MOST_THREADS])
