"""Applying what the referee found, without counting anything twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..spec.effects import Refusal, Write
from ..spec.paths import get
from ..spec.state import Cause, Change, State
from ..spec.values import is_number, same, whole
from ..spec.world import World
from .happenings import Shown
from .log import Obeyed
from .outcome import Outcome


@dataclass(frozen=True, slots=True)
class Findings:
    writes: Sequence[Write] = ()
    shown: Sequence[str] = ()
    # What actions have changed since the last reply. This one is likely to tell of it.
    earlier: Sequence[Change] = ()


def awaited_statements(world: World, state: State) -> list[str]:
    """Those of the `story shows` triggers whose rules can still fire."""
    awaited: dict[str, None] = {}
    for id, statements in world.statements.items():
        rule = world.rules[id]
        spent = rule.once and id in state.fired
        spent |= rule.times is not None and state.counts.get(id, 0) >= rule.times
        enabled = state.enabled.get(f"rules.{id}", rule.enabled)
        if enabled and not spent and world.is_open(rule.book, state):
            awaited |= dict.fromkeys(statements)
    return list(awaited)


def uphold(outcome: Outcome, findings: Findings, since: State) -> None:
    """As directives are: `since` is the state before those, from which `max_change` counts."""
    earlier = [*findings.earlier, *outcome.changes]
    for write in findings.writes:
        changed, refused, source = len(outcome.changes), [], whole(write.source)
        id = write.path[0]
        if id not in outcome.world.variables or not outcome.world.is_active(id, since):
            refused = [Refusal(source, "no-access", "it is not in play just now")]
        elif counter := _counted_by(write, earlier):
            refused = [Refusal(source, "not-possible", f"a {counter} had counted it already")]
        elif refusal := outcome.write(write, Cause("referee", source), "ai", since):
            refused = [refusal]
        if outcome.log:
            outcome.log.rulings.append(Obeyed(write, outcome.changes[changed:], refused))
    outcome.happenings += map(Shown, findings.shown)


def _counted_by(write: Write, changes: Iterable[Change]) -> str | None:
    """A directive has the last word on a value. A rule counts if it moved the value this way."""
    for change in changes:
        kind, inner = change.cause.kind, write.path[len(change.path) :]
        if change.part != "variables" or write.path[: len(change.path)] != change.path:
            continue
        old, new = get(change.old, inner), get(change.new, inner)
        if same(old, new) or kind not in ("directive", "rule"):
            continue
        if kind == "rule" and is_number(old) and is_number(new):
            if write.operation == ("subtract" if new > old else "add"):
                continue
        elif kind == "rule" and isinstance(old, list) and isinstance(new, list):
            other_way = write.operation == ("delete" if len(new) > len(old) else "push")
            if other_way and (write.value in old) == (write.value in new):
                continue
        return kind
    return None
