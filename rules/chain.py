"""Rules firing rules, hop by hop, until nothing more happens."""

from contextlib import suppress

from ..spec.dice import Dice
from ..spec.effects import Write
from ..spec.evaluate import evaluate, holds
from ..spec.rule import Rule
from ..spec.state import Cause, State
from ..spec.values import BadValueError, Value, same
from .happenings import Changed, Happening, details
from .log import Decision, Verdict
from .outcome import Outcome
from .rulebook import Woken
from .verbs import carry_out

_FORMULA = Cause("formula")


def run_chain(outcome: Outcome, since: State | None) -> None:
    """Answer the outcome's happenings. `since` is the state before them; None at the start.

    Each hop first decides which rules run, all from one state, and only then runs them.
    A rule's `then` and its `else` each get one chance in a chain, so every chain ends.
    """
    spent: set[tuple[str, bool]] = set()
    hops = 0
    while outcome.happenings:
        if outcome.rulebook.formulas:
            changed = {h.variable for h in outcome.happenings if isinstance(h, Changed)}
            work_out_formulas(outcome, changed)
        happenings, outcome.happenings = outcome.happenings, []
        if hops == outcome.world.settings.hops:
            for happening in happenings if outcome.log else ():
                for woken in outcome.rulebook.woken_by(happening):
                    _note(woken, happening, "hops", outcome, outcome.dice.draws)
            return
        hops += 1
        due: list[tuple[str, bool, Value]] = []
        for happening in happenings:
            if wakes := outcome.rulebook.woken_by(happening, outcome.note_slow):
                outcome.event = details(happening)
            for woken in wakes:
                id, rule, draws = woken.rule, outcome.world.rules[woken.rule], outcome.dice.draws
                if (id, True) in spent:
                    continue
                if (verdict := _held_back(woken, rule, outcome, since)) is None:
                    met = _met(id, rule, outcome)
                    verdict = "fired" if met else "condition"
                    if met is not None and (id, met) not in spent:
                        spent.add((id, met))
                        if not met or rule.chance == 1 or outcome.dice.draw() < rule.chance:
                            due.append((id, met, outcome.event))
                        else:
                            verdict = "chance"
                _note(woken, happening, verdict, outcome, draws)
        since = outcome.state
        for id, met, event in due:
            outcome.event = event
            _run(id, met, outcome)


def work_out_formulas(outcome: Outcome, changed: set[str] | None) -> None:
    """Those that read what has changed; with None, all. One that fails keeps its old value."""
    for id, formula, reads in outcome.rulebook.formulas:
        if changed is None or not changed.isdisjoint(reads):
            with suppress(BadValueError):
                value = evaluate(formula.tree, outcome.state.scope(id))
                if changed is None or not same(value, outcome.state.variables.get(id)):
                    outcome.write(Write((id,), "set", value, f"the formula of {id}"), _FORMULA)
                if changed is not None:
                    changed.add(id)


def _held_back(woken: Woken, rule: Rule, outcome: Outcome, since: State | None) -> Verdict | None:
    id, state = woken.rule, outcome.state
    if not (state.enabled.get(f"rules.{id}", rule.enabled) if state.enabled else rule.enabled):
        return "disabled"
    if rule.once and id in state.fired:
        return "spent"
    if rule.times is not None and state.counts.get(id, 0) >= rule.times:
        return "spent"
    if id in state.fired and state.turn < state.fired[id] + rule.cooldown:
        return "cooldown"
    if woken.becomes and not holds(woken.becomes, state.scope(id)):
        return "not-true"
    if woken.becomes and since is not None and holds(woken.becomes, since.scope(id)):
        return "already-true"
    return "book" if rule.book and not outcome.world.is_open(rule.book, state) else None


def _note(
    woken: Woken, happening: Happening, verdict: Verdict, outcome: Outcome, draws: int
) -> None:
    if outcome.log and (outcome.log.only is None or woken.rule in outcome.log.only):
        scope = outcome.scope()
        scope.dice = Dice(outcome.dice.seed, draws)
        if verdict == "not-true":
            scope = outcome.state.scope(woken.rule)
        outcome.log.decisions.append(Decision(woken.rule, happening, verdict, scope, woken.becomes))


def _met(id: str, rule: Rule, outcome: Outcome) -> bool | None:
    """Whether the rule's `if` holds; None, with a word to the creator, if it has no answer."""
    if rule.condition is None:
        return True
    try:
        return bool(evaluate(rule.condition.tree, outcome.scope()))
    except BadValueError as error:
        outcome.refuse(f"rule {id}: {rule.condition}", "rule-failed", str(error))
        return None


def _run(id: str, met: bool, outcome: Outcome) -> None:
    rule, cause = outcome.world.rules[id], outcome.rulebook.causes[id]
    if met:
        outcome.fired.append(id)
        if rule.once or rule.cooldown:
            outcome.put("fired", (id,), outcome.state.turn, cause)
        if rule.times:
            outcome.put("counts", (id,), outcome.state.counts.get(id, 0) + 1, cause)
    for position, then in enumerate(rule.then if met else rule.otherwise):
        carry_out(then, outcome, cause, position)
