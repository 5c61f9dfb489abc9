"""Rules firing rules, hop by hop, until nothing more happens."""

from ..spec.evaluate import evaluate, holds
from ..spec.rule import Rule
from ..spec.state import Cause, State
from ..spec.triggers import Becomes
from ..spec.values import BadValueError
from .outcome import Outcome
from .verbs import carry_out


def run_chain(outcome: Outcome, since: State | None) -> None:
    """Answer the outcome's happenings. `since` is the state before them; None at the start.

    Each hop first decides which rules run, all from one state, and only then runs them.
    A rule's `then` and its `else` each get one chance in a chain, so every chain ends.
    """
    spent: set[tuple[str, bool]] = set()
    while outcome.happenings:
        happenings, outcome.happenings = outcome.happenings, []
        due: list[tuple[str, bool]] = []
        for happening in happenings:
            for id in outcome.rulebook.woken_by(happening):
                rule = outcome.world.rules[id]
                if (id, True) in spent or not _ready(id, rule, outcome.state, since):
                    continue
                met = _met(id, rule, outcome)
                if met is None or (id, met) in spent:
                    continue
                spent.add((id, met))
                if not met or rule.chance == 1 or outcome.dice.draw() < rule.chance:
                    due.append((id, met))
        since = outcome.state
        for id, met in due:
            _run(id, met, outcome)
    outcome.put("draws", (), outcome.dice.draws)


def _ready(id: str, rule: Rule, state: State, since: State | None) -> bool:
    if not state.enabled.get(f"rules.{id}", rule.enabled):
        return False
    if id in state.fired and (rule.once or state.turn < state.fired[id] + rule.cooldown):
        return False
    if isinstance(trigger := rule.forms[0], Becomes):
        was_true = since is not None and holds(trigger.condition, since.scope(id))
        return not was_true and holds(trigger.condition, state.scope(id))
    return True


def _met(id: str, rule: Rule, outcome: Outcome) -> bool | None:
    """Whether the rule's `if` holds; None, with a word to the creator, if it has no answer."""
    try:
        return rule.condition is None or bool(evaluate(rule.condition.tree, outcome.scope()))
    except BadValueError as error:
        outcome.refuse(f"rule {id}: {rule.condition}", "rule-failed", str(error))
        return None


def _run(id: str, met: bool, outcome: Outcome) -> None:
    rule = outcome.world.rules[id]
    if met:
        outcome.fired.append(id)
        if rule.once or rule.cooldown:
            outcome.put("fired", (id,), outcome.state.turn, Cause("rule", id))
    for position, then in enumerate(rule.then if met else rule.otherwise):
        carry_out(then, outcome, id, position)
