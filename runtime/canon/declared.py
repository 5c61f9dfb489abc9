"""What a world puts in the ledger before the story begins."""

from collections.abc import Mapping

from ...spec.world import World
from .ledger import Delta, Mention


def declared(world: World, cast: Mapping[str, str]) -> Delta:
    return Delta(entities=(Mention(name=cast["user"], kind="person", aliases=("you", "I", "me")),))
