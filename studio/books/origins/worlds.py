"""A book from a world, as a story of it would begin."""

from ....runtime.canon.declared import declared
from ....runtime.cast import cast_of
from ....runtime.steps import Persona
from ....spec.package import Package
from ....spec.state import State
from ..records import Origin
from .lore import lore_of
from .protagonist import Protagonist


def of_world(package: Package, player: str = "") -> Origin:
    """`player` is a name for the player's character. By default, the world's own."""
    world = package.world
    hero = Protagonist(world, world.player, player)
    cast = cast_of(world, Persona(name=hero.name))
    state = State("", {id: variable.start for id, variable in world.variables.items()})
    return Origin(
        kind="world",
        name=world.name,
        deltas=(hero.in_delta(declared(world, cast, state)),),
        lore=(*lore_of(world, state, cast, hero.in_text), hero.note()),
    )
