"""States from which no ending is reached, however hard one is looked for."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ...spec.values import as_json
from ..playtest.coverage import Target
from .moves import Move, Play
from .search import Search, Table
from .shrinking import shrunk

_MOST_DEAD_ENDS = 5
# A search that still finds new things after this many times its patience gives no verdict.
_MOST_PATIENCE = 4
# Turns for telling whether a state is suspect. Only then does it get a search with full patience.
_GLANCE = 250
# Turns for shortening each known way to an ending.
_TIDYING = 200


class DeadEnd(NamedTuple):
    # An ending was reached from the state before its last move, if it has one.
    play: Play
    turns: int


class Prober:
    def __init__(self, table: Table, patience: int) -> None:
        """`patience`: how many turns with no progress it takes to give up on a state."""
        self._table, self._patience = table, patience
        goals = table.tally.goals
        self._steps = [goal for goal in goals.values() if goal.kind in ("rule", "action")]
        self._endings = [goal for goal in goals.values() if goal.kind == "ending"]
        # Without their detours, which might do harm from another state.
        ways = (self._way_to(*ending) for ending in list(table.tally.endings.items()))
        self._ways = sorted(ways, key=len)
        # For each state that has had a glance, whether an ending was reached from it.
        self._alive: dict[str, bool] = {}

    def dead_ends(self, plays: list[Play], effort: int) -> Iterator[DeadEnd]:
        """`effort` is for the states that turn out well. A dead end takes more."""
        table, causes = self._table, set[Hashable]()
        # A long play is likelier to be stuck, and if it is not, nor is any state on its way.
        for play in sorted(plays, key=lambda play: -(play.length + 1) * table.random.random()):
            if effort <= 0 or len(causes) == _MOST_DEAD_ENDS:
                return
            if any(_cause(each) in causes for each in play.plays() if not each.can_end):
                continue
            began = table.turns
            if self._seems_dead(play):
                fatal = self._first_dead(self._shortened(self._first_dead(play)))
                if _cause(fatal) not in causes and (turns := self._confirmed(fatal)):
                    causes.add(_cause(fatal))
                    yield DeadEnd(fatal, turns)
                    continue
            effort -= table.turns - began

    def _way_to(self, ending: Target, play: Play) -> list[Move]:
        player = self._table.player
        return shrunk(play, lambda other: ending in other.reached, player, _TIDYING).moves()

    def _first_dead(self, play: Play) -> Play:
        plays = [each for each in play.plays() if not each.can_end] or [play]
        alive, dead = -1, len(plays) - 1
        while dead - alive > 1:
            middle = (alive + dead) // 2
            alive, dead = (alive, middle) if self._seems_dead(plays[middle]) else (middle, dead)
        return plays[dead]

    def _shortened(self, play: Play) -> Play:
        """Every trial cannot have a search of its own, so only the likeliest results get one."""
        player, cause, variables = self._table.player, _cause(play), play.state.variables

        def seems_stuck(other: Play) -> bool:
            ends = (player.follow(other, moves).state.ending for moves in self._ways)
            return _cause(other) == cause and all(ending is None for ending in ends)

        def is_the_same(other: Play) -> bool:
            return _cause(other) == cause and other.state.variables == variables

        for shows in (seems_stuck, is_the_same):
            if self._seems_dead(shorter := shrunk(play, shows, player, self._patience)):
                return shorter
        return play

    def _confirmed(self, fatal: Play) -> int:
        """The turns spent on it, if a longer search fails too, and the state before it is alive."""
        before = fatal.earlier
        if before and (self._seems_dead(before) or not self._is_alive(before)):
            return 0
        table, began = self._table, self._table.turns
        search = self._search_from(fatal, self._patience * _MOST_PATIENCE)
        gave_up = not fatal.can_end and table.turns < search.until
        return table.turns - began if gave_up else 0

    def _is_alive(self, play: Play) -> bool:
        return play.can_end or self._alive.get(_essence(play), False)

    def _seems_dead(self, play: Play) -> bool:
        if not play.can_end and (essence := _essence(play)) not in self._alive:
            self._search_from(play, _GLANCE)
            self._alive[essence] = play.can_end
        return not self._is_alive(play)

    def _search_from(self, play: Play, turns: int) -> Search:
        """Until it reaches an ending, or runs out of turns or of patience."""
        table = self._table
        search = Search(table, play, table.turns + turns + sum(map(len, self._ways)))
        for moves in self._ways:
            if not play.can_end:
                search.follow(play, moves)
        while not play.can_end and table.turns < min(
            search.until, search.progressed + self._patience
        ):
            if (draw := table.random.random()) < 0.15:
                search.wander()
            elif draw < 0.3 and self._ways:
                search.follow(search.archive.pick(table.random), table.random.choice(self._ways))
            else:
                search.pursue(self._endings if draw < 0.75 else self._steps)
        return search


def _cause(play: Play) -> Hashable:
    """What its last move did: two dead ends that have the same cause are one fault."""
    if not play.earlier:
        return play.state.greeting
    changes = (change for step in play.steps for change in step.changes)
    return frozenset(
        (change.cause.name if change.cause.kind == "rule" else "", change.path[:1])
        for change in changes
        if change.part in ("variables", "enabled", "timers", "fired", "counts")
    )


def _essence(play: Play) -> str:
    state = play.state
    parts = state.variables, state.enabled, state.fired, state.counts, state.timers
    return as_json([*parts, state.turn, state.clock, state.greeting])  # type: ignore[list-item]
