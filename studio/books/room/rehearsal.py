"""A plan played through on a draft of the ledger, beat by beat."""

from ....runtime.canon.ledger import Assertion, Claim, Source
from .. import cues
from ..callings import is_named
from ..changes import assertions
from ..knowing import could_know, hidden, tells
from ..plans import Beat, Contract, Plan
from ..standing import Standing

_HERE = Source("", 0)


class Rehearsal:
    def __init__(self, standing: Standing, contract: Contract) -> None:
        self.standing, self._contract = standing, contract
        self.now = standing.ledger.draft()
        self.played: list[Beat] = []
        # What only some can know, as the beats so far leave it.
        self.hidden = hidden(standing.ledger)
        self.made: list[Assertion] = []

    def is_cast(self, name: str) -> bool:
        return self.now.id_of(name) in map(self.now.id_of, self._contract.cast)

    def knows(self, name: str, claim: Claim) -> bool:
        return self.standing.knows(name, claim, self.now) or self._was_told(name, claim)

    def could_know(self, name: str, claim: Claim) -> bool:
        return could_know(self.now, name, claim) or self._was_told(name, claim)

    def play(self, beat: Beat) -> None:
        self.played.append(beat)
        plan, order = Plan(idea="", beats=(beat,)), len(self.played)
        made = [index for index in range(len(self._contract.changes)) if index in beat.makes]
        for index in made:
            for said in assertions(self.now, self._contract, plan, index, beat.action, order):
                self.made.append(said)
                self.now.take(said, f"beat:{len(self.made)}", _HERE)
        self.hidden = hidden(self.now) if made else self.hidden

    def _was_told(self, name: str, claim: Claim) -> bool:
        return any(
            cues.informs(beat.action)
            and is_named(name, beat.action)
            and tells(self.now, self.now.sentence(claim), beat.action)
            and could_know(self.now, beat.actor, claim)
            for beat in self.played
        )
