"""One turn, read in the way that suits the model."""

from collections.abc import Sequence

from ....spec.world import World
from ..annotations import Observation
from ..ledger import Delta, Ledger
from ..passages import Passage
from ..proposing import Proposer
from .interview import interview
from .scene import Scene


async def observe(
    proposer: Proposer, canon_ledger: Ledger, world: World, player: str, passages: Sequence[Passage]
) -> Observation:
    """`passages` are one step's. Raises `ModelError`."""
    scene = Scene.of(canon_ledger, world, player, passages)
    if not scene.text:
        return Observation(Delta())
    return await interview(proposer, scene)
