"""One turn, read in the way that suits the model."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from ....spec.world import World
from ...models.encoders import ENTAILMENT, open_encoder
from ..annotations import Observation
from ..ledger import Delta, Ledger
from ..passages import Passage
from ..proposing import Proposer
from .interview import interview
from .narrow import read_closely
from .scene import Scene


async def observe(
    proposer: Proposer, ledger: Ledger, world: World, player: str, passages: Sequence[Passage]
) -> Observation:
    """`passages` are one step's. Raises `ModelError`."""
    scene = Scene.of(ledger, world, player, passages)
    if not scene.text:
        return Observation(Delta())
    if proposer.small:
        found = await asyncio.to_thread(read_closely, scene, entails)
    else:
        found = await interview(proposer, scene)
    return replace(found, player=player)


def entails(premise: str, hypothesis: str) -> float:
    """It blocks, and the first call may download. Only the embedded model is small, and whoever
    chose that has agreed to downloads."""
    return float(open_encoder(ENTAILMENT).score([(premise, hypothesis)])[0])
