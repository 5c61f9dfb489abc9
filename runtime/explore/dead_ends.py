"""States from which no ending is reached, however hard one is looked for."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from ...spec.values import as_json
from ..playtest.coverage import Target
from .moves import Move, Play
from .search import Search, Table
from .shrinking import shrunk

_MOST_DEAD_ENDS = 5
# A search that still finds new things after this many times its patience gives no verdict.
_MOST_PATIENCE = 4


class DeadEnd(NamedTuple):
    # An ending was reached from the play without its last move, unless it has no moves.
    play: Play
    turns: int


class Prober:
    def __init__(self, table: Table, patience: int) -> None:
        """`patience`: how many turns with no progress it takes to give up on a state."""
        self._table, self._patience = table, patience
        goals = table.ledger.goals
        self._steps = [goal for goal in goals.values() if goal.kind in ("rule", "action")]
        self._endings = [goal for goal in goals.values() if goal.kind == "ending"]
        # Without their detours, which might do harm from another state.
        ways = (self._way_to(*ending) for ending in list(table.ledger.endings.items()))
        self._ways = sorted(ways, key=len)
        self._alive: set[str] = set()
        # For each state, the turns spent on it in vain; 0 if that gave no verdict.
        self._in_vain: dict[str, int] = {}

    def dead_ends(self, plays: list[Play], effort: int) -> Iterator[DeadEnd]:
        """`effort` is for the states that turn out well. A dead end takes more."""
        table, causes, doubts = self._table, set[Hashable](), 0
        # A long play is likelier to be stuck, and if it is not, nor is any state on its way.
        for play in sorted(plays, key=lambda play: -(play.length + 1) * table.random.random()):
            if effort <= 0 or doubts == _MOST_DEAD_ENDS:
                return
            if any(_cause(each) in causes for each in play.plays() if not each.can_end):
                continue
            began = table.turns
            if not self._is_dead(play):
                effort -= table.turns - began
                continue
            doubts += 1
            fatal = self._first_dead(self._shortened(self._first_dead(play)))
            if _cause(fatal) not in causes and (turns := self._confirmed(fatal)):
                causes.add(_cause(fatal))
                yield DeadEnd(fatal, turns)

    def _way_to(self, ending: Target, play: Play) -> list[Move]:
        player, effort = self._table.player, self._patience // 4
        return shrunk(play, lambda other: ending in other.reached, player, effort).moves()

    def _first_dead(self, play: Play) -> Play:
        plays = [each for each in play.plays() if not each.can_end] or [play]
        alive, dead = -1, len(plays) - 1
        while dead - alive > 1:
            middle = (alive + dead) // 2
            alive, dead = (alive, middle) if self._is_dead(plays[middle]) else (middle, dead)
        return plays[dead]

    def _shortened(self, play: Play) -> Play:
        """Every trial cannot have a search of its own, so only the likeliest results get one."""
        player, effort = self._table.player, self._patience
        cause, variables = _cause(play), play.state.variables
        touched = [c.path[0] for s in play.steps for c in s.changes if c.part == "variables"]
        for kept in (touched, variables):

            def is_alike(other: Play, kept: Iterable[str] = kept) -> bool:
                same = all(other.state.variables[id] == variables[id] for id in kept)
                return same and _cause(other) == cause

            if self._is_dead(shorter := shrunk(play, is_alike, player, effort)):
                return shorter
        return play

    def _confirmed(self, fatal: Play) -> int:
        """The turns spent on it, if a longer search fails too, and the state before it is alive."""
        before = fatal.earlier
        if before and (self._is_dead(before) or not self._is_alive(before)):
            return 0
        more = self._turns_in_vain(fatal, 3 * self._patience)
        return more and more + self._in_vain[_essence(fatal)]

    def _is_alive(self, play: Play) -> bool:
        return play.can_end or _essence(play) in self._alive

    def _is_dead(self, play: Play) -> bool:
        if self._is_alive(play):
            return False
        if (essence := _essence(play)) not in self._in_vain:
            self._in_vain[essence] = self._turns_in_vain(play, self._patience)
        return bool(self._in_vain[essence])

    def _turns_in_vain(self, play: Play, patience: int) -> int:
        table, began = self._table, self._table.turns
        search = Search(table, play, began + patience * _MOST_PATIENCE)
        for moves in self._ways:
            if not play.can_end:
                search.follow(play, moves)
        while not play.can_end and table.turns < search.until:
            if table.turns - search.progressed > patience:
                return table.turns - began
            if (draw := table.random.random()) < 0.15:
                search.wander()
            elif draw < 0.2 and self._ways:
                search.follow(search.archive.pick(table.random), table.random.choice(self._ways))
            else:
                search.pursue(self._endings if draw < 0.7 else self._steps)
        if play.can_end:
            self._alive.add(_essence(play))
        return 0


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
