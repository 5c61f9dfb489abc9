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
        aids = Aids(referee=scripted or real.referee is not None)

        def lineup_of(model: Model, live: Model | None) -> Lineup:
            here = live in real.embedded
            return Lineup(lambda: nullcontext(model), aids=aids, local=here, embedded=here)

        self._narrating = lineup_of(self.narrator, real.narrator)
        self._judging = lineup_of(real.referee or self.referee, real.referee)

    def lineup(self, role: ModelRole) -> Lineup:
        return self._narrating if role == "narrator" else self._judging
