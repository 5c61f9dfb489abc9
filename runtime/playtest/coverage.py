"""The parts of a world that play can reach, and the promises that it can break."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from ...spec.evaluate import holds
from ...spec.explaining import why_not
from ...spec.rule import Enable, End, Then
from ...spec.state import State
from ...spec.world import World
from ..engine import Engine
from ..line import Line
from ..steps import Act, Setup, Step
from ..trace.prompts import Prompts


class Target(NamedTuple):
    kind: Literal["rule", "entry", "action", "ending"]
    # An ending goes by its rule's id.
    id: str
    # The ending is in the rule's `else`.
    otherwise: bool = False

    @property
    def name(self) -> str:
        return f"{self.id} (else)" if self.otherwise else self.id


class Coverage:
    """What playtests have not reached."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._prompts: Prompts | None = None
        self._targets = targets_of(world)
        self.missed = dict.fromkeys(self._targets)

    def note(self, line: Line, steps: Sequence[Step], setup: Setup) -> None:
        """`steps` are those that a move has just added to the line."""
        self._prompts = prompts = self._prompts or Prompts(Engine(self._world, setup), {})
        for step in steps:
            reached = reached_in(step, self._world)
            if any(target.kind == "entry" for target in self.missed):
                upto = line.up_to(step.id)
                prompt = prompts.again(setup, upto)[0] if upto else None
                reached += [Target("entry", id) for id in prompt.selection.sent] if prompt else []
            for target in reached:
                self.missed.pop(target, None)

    def counts(self) -> dict[str, tuple[int, int]]:
        return counts_of(self._targets, self.missed)


def counts_of(
    targets: Collection[Target], missed: Collection[Target]
) -> dict[str, tuple[int, int]]:
    """For each kind: how many were reached, and how many there are."""
    total, left = (Counter(target.kind for target in each) for each in (targets, missed))
    kinds = "rule", "entry", "action", "ending"
    return {kind: (total[kind] - left[kind], total[kind]) for kind in kinds}


def targets_of(world: World) -> list[Target]:
    """Without what is switched off and has no rule to switch it on: that is meant."""
    lines = (then for rule in world.rules.values() for then in rule.then + rule.otherwise)
    enabled = {
        switch
        for then in lines
        if isinstance(then, Enable)
        for switch in world.switches(then.enable)
    }

    def is_on(switch: str, starts_on: bool, book: str) -> bool:
        shelved = book in world.books and not world.books[book].enabled
        return (starts_on or switch in enabled) and (not shelved or f"books.{book}" in enabled)

    rules = {id: r for id, r in world.rules.items() if is_on(f"rules.{id}", r.enabled, r.book)}
    entries = [id for id, e in world.entries.items() if is_on(f"entries.{id}", e.enabled, e.book)]
    # A continued step keeps the prompt that began it, so what only continuing sends is never seen.
    entries = [id for id in entries if set(world.entries[id].moves) != {"continue"}]
    return [
        *(Target("rule", id) for id in rules),
        *(Target("entry", id) for id in entries),
        *(Target("action", id) for id in world.actions),
        *(Target("ending", id) for id, rule in rules.items() if _ends(rule.then)),
        *(Target("ending", id, True) for id, rule in rules.items() if _ends(rule.otherwise)),
    ]


def reached_in(step: Step, world: World) -> list[Target]:
    """All but entries, which only the step's prompt shows."""
    reached = [Target("rule", id) for id in step.fired]
    if step.kind == "action" and isinstance(act := step.inputs[0], Act):
        reached.append(Target("action", act.action))
    for change in step.changes:
        if change.part == "ending" and change.cause.kind == "rule":
            id = change.cause.name
            reached.append(
                Target("ending", id, not (id in step.fired and _ends(world.rules[id].then)))
            )
    return reached


def broken_invariants(world: World, state: State) -> Iterator[tuple[str, str]]:
    """The id of each, and the part of it that failed."""
    for id, condition in world.invariants.items():
        if not holds(condition, state.scope(id)):
            yield id, why_not(condition, state.scope(id))


def _ends(lines: tuple[Then, ...]) -> bool:
    return any(isinstance(then, End) for then in lines)
