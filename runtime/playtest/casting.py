"""Who narrates a playtest, and who referees it."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass

from ...spec.world import World
from ..models.aids import Aids
from ..models.model import Model
from ..models.roles import Lineup, ModelRole
from .scripted import ScriptedModel, ScriptedReferee


@dataclass(frozen=True, slots=True)
class RealModels:
    """The script stands in for each that is missing."""

    narrator: Model | None = None
    referee: Model | None = None
    # Those of them that Taleloom runs itself.
    embedded: Sequence[Model] = ()


class Casting:
    def __init__(self, world: World, real: RealModels) -> None:
        self.narrator = ScriptedModel(real.narrator)
        # A script cannot say what a live narrator's reply will show.
        scripted = bool(world.statements) and not (real.narrator or real.referee)
        self.referee = ScriptedReferee()
        self._real = real
        self._aids = Aids(referee=scripted or real.referee is not None)

    def lineup(self, role: ModelRole) -> Lineup:
        real = self._real.narrator if role == "narrator" else self._real.referee
        model = self.narrator if role == "narrator" else real or self.referee
        here = real in self._real.embedded
        return Lineup(lambda: nullcontext(model), aids=self._aids, local=here, embedded=here)
