"""What is wrong, in words and as a playtest."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ...rules import Log
from ...spec.evaluate import holds
from ...spec.explaining import brief, why_not, written
from ...spec.expressions import Expression
from ...spec.saving.yamltext import to_yaml
from ...spec.values import same
from ...spec.world import World
from ..models.model import ContextFullError
from ..playtest.coverage import Target, broken_invariants
from ..trace.entries import entry_traces
from ..trace.rules import rule_traces
from ..trace.words import changed, listed
from .dead_ends import DeadEnd
from .goals import Goal
from .levers import trigger_test
from .moves import SILENCE, Move, Play, Player
from .search import Search, Table
from .shrinking import shrunk
from .tally import failures_in

Kind = Literal["invariant", "failure", "dead-end", "ending", "action", "rule", "entry"]


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    # Of the invariant, rule, entry or action. An ending goes by its rule's.
    id: str
    message: str
    why: str
    # YAML. For an invariant or a failure it fails until the world is mended. The others pass.
    playtest: str


class Reporter:
    def __init__(self, table: Table, search: Search, effort: int) -> None:
        """`effort`: the turns that shrinking each playtest may take."""
        self._table, self._search, self._effort = table, search, effort
        self._world = table.world
        # Plays are made once more for the report, with nothing left out for speed.
        self._exact = Player(table.world)

    def invariant(self, id: str, play: Play) -> Finding:
        def broken(play: Play) -> dict[str, str]:
            return dict(broken_invariants(self._world, play.state))

        play = self._shrunk(play, lambda play: id in broken(play))
        why = f"{broken(play)[id]}."
        return _finding("invariant", id, f"The invariant '{id}' is broken", why, play, {})

    def failure(self, source: str, play: Play) -> Finding:
        def reasons(play: Play) -> list[str]:
            return [refusal.reason for refusal in failures_in(play) if refusal.source == source]

        play = self._shrunk(play, lambda play: bool(reasons(play)))
        id = max((id for id in self._world.rules if source.startswith(f"rule {id}: ")), key=len)
        why = f"`{source.removeprefix(f'rule {id}: ')}` was refused: {reasons(play)[0]}."
        others = sum(len(step.refused) for step in play.steps) - len(failures_in(play))
        message = f"A line of the rule '{id}' fails"
        return _finding("failure", id, message, why, play, {"refused": others})

    def dead_end(self, found: DeadEnd) -> Finding:
        play = self._exact.again(found.play)
        changes = [c for step in play.steps for c in step.changes if c.part in _LASTING]
        rules = [change.cause.name for change in changes if change.cause.kind == "rule"]
        if play.earlier:
            id = next(iter(rules), play.move.action or "")
            what = "; ".join(changed(changes)[:8]) or "it lets time pass"
            why = f"An ending can be reached until the last move ({what})."
        else:
            id, why = (
                "",
                f"The story is in it from its opening, with greeting {play.state.greeting}.",
            )
        message = f"A dead end: no ending was reached from here in {found.turns:,} more turns"
        return _finding("dead-end", id, message, why, play, _outcome(play) | {"ending": None})

    def unreached(self, target: Target, goal: Goal, turns: int) -> Finding:
        if target.kind == "entry":
            play, why = self._entry_miss(goal)
        elif near := self._search.by_waking.get(goal):
            play, why = self._woken_miss(goal, near.play, near.gap)
        else:
            play = self._nearest_state(goal)
            why = (_not_offered if target.kind == "action" else _not_woken)(
                goal.id, play, self._world
            )
        for each in play.plays():
            self._table.tally.note(each)
        what = "ending of" if target.kind == "ending" else target.kind
        message = f"The {what} '{target.name}' was not reached in {turns:,} turns"
        return _finding(target.kind, target.name, message, why, play, _outcome(play))

    def _shrunk(self, play: Play, shows: Callable[[Play], bool]) -> Play:
        return self._exact.again(shrunk(play, shows, self._table.player, self._effort))

    def _nearest_state(self, goal: Goal) -> Play:
        near = self._search.by_state.get(goal)
        plays = [*([near.play] if near else []), *self._search.archive.plays()]
        nearest = min(plays, key=goal.gap_in)
        gap = goal.gap_in(nearest)
        return self._shrunk(nearest, lambda p: p.state.ending is None and goal.gap_in(p) <= gap)

    def _woken_miss(self, goal: Goal, play: Play, gap: float) -> tuple[Play, str]:
        def is_as_near(play: Play) -> bool:
            nearest = goal.nearest_decision(play, self._world)
            return bool(nearest) and nearest[0] <= gap

        play = self._shrunk(play, is_as_near)
        nearest = goal.nearest_decision(play, self._world)
        assert nearest
        decision = nearest[1]
        if not nearest[0] and decision.verdict != "chance" and play.state.ending is not None:
            first = brief(play.state.ending)
            return play, f"Its rule ran, but the story had another ending first: {first}."
        traces = rule_traces(self._world, Log([decision]), play.steps[-1])
        return play, next(trace.why for trace in traces if trace.id == goal.id)

    def _entry_miss(self, goal: Goal) -> tuple[Play, str]:
        """The nearest state, and then a turn that names the entry."""
        entry, play = self._world.entries[goal.id], self._nearest_state(goal)
        keywords = (*entry.keywords[:1], *entry.also_any[:1], *entry.also_all)
        words = (self._table.levers.words(keyword, entry.whole_words)[:1] for keyword in keywords)
        said = " ".join(word for found in words for word in found)
        play = self._exact.make(play, Move(say=said or SILENCE)) or play
        if isinstance(built := self._exact.prompt, ContextFullError):
            return play, built.message
        if built is None:
            return play, "The story ends as it opens."
        return play, entry_traces(self._world, [goal.id], *built, 1)[0].why


_LASTING = ("variables", "enabled", "timers")


def _not_offered(id: str, play: Play, world: World) -> str:
    action, scope = world.actions[id], play.state.scope("action")
    if action.condition and not holds(action.condition, scope):
        return f"{why_not(action.condition, scope)}."
    return (
        "It had nothing to choose from."
        if action.choose or world.maps_of(action)
        else "It was not taken."
    )


def _not_woken(id: str, play: Play, world: World) -> str:
    rule, scope = world.rules[id], play.state.scope(id)
    tests = (Expression(written(test)) for form in rule.forms if (test := trigger_test(form)))
    unmet = [f" At the nearest, {why_not(t, scope)}." for t in tests if not holds(t, scope)]
    return f"Nothing woke it: {listed(map(str, rule.when))}.{''.join(unmet[:1])}"


def _outcome(play: Play) -> dict[str, Any]:
    """What the last move did, as a playtest expects it."""
    before = play.earlier.state.variables if play.earlier else play.state.variables
    state = {id: now for id, now in play.state.variables.items() if not same(before.get(id), now)}
    fired = [id for step in play.steps for id in step.fired]
    return ({"state": state} if state else {}) | {"fired": fired}


def _finding(
    kind: Kind, id: str, message: str, why: str, play: Play, expect: dict[str, Any]
) -> Finding:
    greeting = play.state.greeting
    steps: list[dict[str, Any]] = [{"greeting": greeting}] if greeting else []
    steps += [move.written() for move in play.moves()]
    script: dict[str, Any] = {"name": message, "seed": play.state.seed}
    if expect and steps:
        steps[-1]["expect"] = expect
    elif expect:
        script["opening"] = expect
    return Finding(kind, id, f"{message}.", why, to_yaml(script | {"steps": steps}))
