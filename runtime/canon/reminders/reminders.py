"""The indexes that an open story keeps for its reminders."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from ....spec.state import State
from ....spec.world import World
from ...memory import Memory
from ...models.aids import Aids
from ..canon import Canon
from ..declared import covers
from ..recall import Retriever, VectorCache
from .claims import Truth
from .facts import Facts
from .names import Names
from .scene import scene_of
from .secrets import Secrets

# More than a prompt takes, since some will have been closed and some are secret.
_MOST_FOUND = 32
_MOST_REVEALED = 4
_NARRATION_ASKED = 300


class Reminders:
    """Every method blocks. The work of a turn does not grow with the ledger."""

    def __init__(self, world: World, meaning: bool, cache: VectorCache) -> None:
        self.world = world
        self.meaning = meaning
        self._lock = threading.Lock()
        self._retriever = Retriever(meaning, world.language, neighbours=False, cache=cache)
        self._secrets = Secrets(world)
        self._covers = covers(world)
        self._names = Names()
        self._truth = Truth()

    def catch_up(self, canon: Canon, most: int) -> bool:
        """Index the ledger, and embed some of its lines. True when there is no more to do."""
        with self._lock:
            self._follow(canon)
        return self._retriever.catch_up(most) or bool(self._retriever.trouble)

    def added_to(
        self,
        memory: Memory,
        canon: Canon,
        aids: Aids,
        state: State,
        cast: Mapping[str, str],
        said: str,
        happened: Sequence[str],
    ) -> Memory:
        """With facts and secrets. `happened` is what rules have told the player on this turn."""
        with self._lock:
            self._follow(canon)
            ledger, truth = canon.ledger, self._truth
            scene = scene_of(canon, self._names, said, happened, aids.ledger)
            in_play = self._secrets.in_play(ledger, scene, state, cast)
            out = {claim.secret for claim in ledger.shown.secrets()}
            # Keywords alone never unlock a secret: the narrator may only have echoed a guess.
            known = set(out)
            if in_play.keys() - out:
                passages = [] if aids.ledger else canon.chronicle.passages
                known |= self._secrets.given_away(passages, happened)

            asked = f"{scene.narration[-_NARRATION_ASKED:]} {scene.said}"
            hits = self._retriever.search(asked, _MOST_FOUND, relevant_only=True)
            revealed = dict(
                islice(((i, t) for i, t in in_play.items() if i in known), _MOST_REVEALED)
            )
            facts = Facts(ledger, scene, out, self._covers, revealed, aids.ledger)
            return replace(
                memory,
                secrets=tuple(text for id, text in in_play.items() if id not in known),
                facts=facts.lines(truth.lines[hit.index].id for hit in hits),
            )

    def _follow(self, canon: Canon) -> None:
        ledger = canon.ledger
        self._names.follow(ledger)
        self._truth.follow(ledger)
        self._retriever.sync(self._truth.lines)
