"""A plan played through on a draft of the ledger, beat by beat."""

from ....runtime.canon.ledger import Assertion, Claim, Source
from ..planning.knowing import hidden, is_guarded, is_named, knows, tells
from ..plans import Beat, Change, Contract
from ..standing import Standing
from . import wording

_HERE = Source("", 0)


class Rehearsal:
    def __init__(self, standing: Standing, contract: Contract) -> None:
        self._standing, self._contract = standing, contract
        self.now = standing.ledger.draft()
        self.played: list[Beat] = []
        # What only some can know, with what the beats so far have added.
        self.hidden = hidden(standing.ledger)
        self.made: list[Assertion] = []

    def is_cast(self, name: str) -> bool:
        return self.now.id_of(name) in map(self.now.id_of, self._contract.cast)

    def knows(self, name: str, claim: Claim) -> bool:
        return knows(self._standing, name, claim, self.now) or self._was_told(name, claim)

    def kept_from(self, name: str) -> list[Claim]:
        return [claim for claim in self.hidden if not self.knows(name, claim)]

    def play(self, beat: Beat) -> None:
        self.played.append(beat)
        for index, change in enumerate(self._contract.changes):
            if index in beat.makes:
                self.made.append(said := self._assertion(change, beat))
                self.now.take(said, id := f"beat:{len(self.made)}", _HERE)
                if said.private and (claim := self.now.truth.claims.get(id)):
                    self.hidden.append(claim)

    def _assertion(self, change: Change, beat: Beat) -> Assertion:
        witnesses = (beat.actor,) if change.private else self._contract.cast
        said = Assertion(
            **change.model_dump(exclude={"learned_by"}),
            known_by=change.learned_by or witnesses,
            quote=beat.action,
            order=len(self.played),
            manner="goes",
        )
        # One person learning a secret does not make it common knowledge.
        return said.model_copy(update={"private": True}) if is_guarded(self.now, said) else said

    def _was_told(self, name: str, claim: Claim) -> bool:
        return any(
            wording.informs(beat.action)
            and tells(self.now, claim, beat.action)
            and is_named(name, beat.action)
            and knows(self._standing, beat.actor, claim, self.now)
            for beat in self.played
        )
