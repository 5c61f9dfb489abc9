"""What has come of all the plays so far."""

from typing import TypeVar

from ...spec.effects import Refusal
from ...spec.world import World
from ..playtest.coverage import Target, broken_invariants, targets_of
from .goals import Goal, breaking, goal_for
from .moves import Play, Wanted

Key = TypeVar("Key")


class Tally:
    def __init__(self, world: World) -> None:
        self._world = world
        targets = [target for target in targets_of(world) if _is_within_play(target, world)]
        self.goals = {target: goal_for(target, world) for target in targets}
        self.missing = dict(self.goals)
        self.unbroken = {id: breaking(id, world) for id in world.invariants}
        # The shortest play that shows each: by invariant, by the line that failed, by ending.
        self.broken: dict[str, Play] = {}
        self.failed: dict[str, Play] = {}
        self.endings: dict[Target, Play] = {}
        self.wanted = Wanted(
            {target.id for target in targets if target.kind in ("rule", "ending")},
            {target.id for target in targets if target.kind == "entry"},
        )

    def sought(self) -> list[Goal]:
        return [*self.missing.values(), *self.unbroken.values()]

    def goals_of(self, rule: str) -> list[Goal]:
        targets = Target("rule", rule), Target("ending", rule), Target("ending", rule, True)
        return [self.missing[target] for target in targets if target in self.missing]

    def note(self, play: Play) -> None:
        for target in play.reached:
            if self.missing.pop(target, None):
                if target.kind == "entry":
                    self.wanted.entries.remove(target.id)
                elif not self.goals_of(target.id):
                    self.wanted.rules.discard(target.id)
            if target.kind == "ending":
                _keep_shorter(self.endings, target, play)
        for id, _ in broken_invariants(self._world, play.state):
            self.unbroken.pop(id, None)
            _keep_shorter(self.broken, id, play)
        for refusal in failures_in(play):
            _keep_shorter(self.failed, refusal.source, play)
        ended = play if play.state.ending is not None else None
        while ended and not ended.can_end:
            ended.can_end, ended = True, ended.earlier


def failures_in(play: Play) -> list[Refusal]:
    """The lines of rules that could not be carried out in its last move."""
    refused = (refusal for step in play.steps for refusal in step.refused)
    return [refusal for refusal in refused if refusal.source.startswith("rule ")]


def _is_within_play(target: Target, world: World) -> bool:
    """An entry may be only for regenerating or continuing, which are not explored."""
    moves = world.entries[target.id].moves if target.kind == "entry" else ()
    return not moves or "say" in moves or "narrate" in moves


def _keep_shorter(plays: dict[Key, Play], key: Key, play: Play) -> None:
    if key not in plays or play.length < plays[key].length:
        plays[key] = play
