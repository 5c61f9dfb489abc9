"""What a search looks for, and how near a play has come to each."""

from dataclasses import dataclass
from typing import Literal

from ...rules.log import Decision
from ...spec import triggers
from ...spec.expressions import Call, Expression, Node
from ...spec.world import World
from ..playtest.coverage import Target
from .conditions import TRUE, all_of, gap, negated, with_formulas
from .levers import trigger_test
from .moves import Play


@dataclass(frozen=True, slots=True, eq=False)
class Goal:
    """A target to reach, or an invariant to break."""

    kind: Literal["rule", "entry", "action", "ending", "invariant"]
    id: str
    otherwise: bool
    # What is true of a state in which it can happen.
    condition: Node

    def gap_in(self, play: Play) -> float:
        return gap(self.condition, play.state.scope(self.id))

    def nearest_decision(self, play: Play, world: World) -> tuple[float, Decision] | None:
        """Of the times that the play's last move woke its rule, the one that came nearest."""
        woken = [(self._missed_by(d, world), d) for d in play.decisions if d.rule == self.id]
        return min(woken, key=lambda pair: pair[0], default=None)

    def _missed_by(self, decision: Decision, world: World) -> float:
        """A rule that got as far as its `if` is nearer than any that did not."""
        if decision.verdict in ("fired", "chance", "condition"):
            condition = _tree(world.rules[self.id].condition)
            missed = gap(condition, decision.scope, not self.otherwise)
            return missed / (missed + 1)
        if decision.verdict == "not-true" and decision.becomes:
            return 2 + gap(decision.becomes.tree, decision.scope)
        return 1


def goal_for(target: Target, world: World) -> Goal:
    if target.kind == "action":
        action = world.actions[target.id]
        condition = all_of(_tree(action.condition), _tree(action.choose))
    elif target.kind == "entry":
        entry = world.entries[target.id]
        condition = all_of(_book(entry.book, world), _tree(entry.condition))
    else:
        rule = world.rules[target.id]
        own = negated(_tree(rule.condition)) if target.otherwise else _tree(rule.condition)
        ways = tuple(_ready_for(form, world) for form in rule.forms)
        woken = TRUE if TRUE in ways else Call("or", ways)
        condition = all_of(_book(rule.book, world), woken, own)
    return Goal(*target, with_formulas(condition, world))


def breaking(id: str, world: World) -> Goal:
    return Goal("invariant", id, False, with_formulas(negated(world.invariants[id].tree), world))


def _ready_for(form: triggers.Form, world: World) -> Node:
    if isinstance(form, triggers.Named) and form.signal == "action" and form.name in world.actions:
        return _tree(world.actions[form.name].condition)
    return trigger_test(form) or TRUE


def _book(id: str, world: World) -> Node:
    return _tree(world.books[id].condition) if id in world.books else TRUE


def _tree(condition: Expression | None) -> Node:
    return condition.tree if condition else TRUE
