"""A story's tree as a player thinks of it: greetings, turns and actions."""

from collections.abc import Sequence

from ..spec.world import World
from .events import Checkpoint, Node
from .line import Line
from .steps import Step
from .transcript import plain, told, transcript, turn_after

_EXCERPT = 160


def nodes(
    world: World, tree: Sequence[Step], line: Line, checkpoints: Sequence[Checkpoint]
) -> list[Node]:
    """Parents first. An edit, a write or a timer counts as part of the node before it."""
    read = {passage.step.id: passage for passage in transcript(line.steps_in(tree), world)}
    found: dict[str, Node] = {}
    # For each step: its node, its turn, and whether the story has ended by then.
    after: dict[str | None, tuple[str | None, int, bool]] = {None: (None, 0, False)}
    ends: set[str | None] = set()
    for step in tree:
        node, turn, was_ended = after[step.parent]
        endings = (c.new is not None for c in reversed(step.changes) if c.part == "ending")
        turn, ended = turn_after(step, turn), next(endings, was_ended)
        if step.kind != "other":
            passage = read.get(step.id)
            found[step.id] = Node(
                id=step.id,
                parent=node,
                kind=step.kind,
                turn=turn,
                said=_excerpt(passage.said if passage else step.asked),
                text=_excerpt(passage.text if passage else told(step, world)),
                on_line=passage is not None,
                ended=False,
                checkpoints=[],
            )
            node = step.id
        after[step.id] = node, turn, ended
        if ended and not was_ended:
            ends.add(node)
    for checkpoint in checkpoints:
        if node := after[checkpoint.step][0]:
            found[node].checkpoints.append(checkpoint.name)
    kept = _without_repeats(list(found.values()), {step.id: step for step in tree})
    return [node.model_copy(update={"ended": True}) if node.id in ends else node for node in kept]


def resting_place(tree: Sequence[Step], line: Line, step: str) -> str:
    """The last of the edits, writes and timers that followed a step: the line's, or the latest."""
    ours = line.steps_in(tree)
    following = {each.parent: each for each in tree if each.kind == "other"}
    following |= {each.parent: each for each in ours}
    while (later := following.get(step)) and later.kind == "other":
        step = later.id
    return step


def _without_repeats(found: list[Node], steps: dict[str, Step]) -> list[Node]:
    """Each swipe greets again, or replays the actions since. One of each is enough to show."""
    needed: set[str | None] = set()
    for node in reversed(found):
        if node.id in needed or node.kind == "turn" or node.on_line or node.checkpoints:
            needed |= {node.id, node.parent}
    # Repeats of one another share a number.
    numbers: dict[tuple[object, ...], int] = {}
    number: dict[str | None, int] = {None: -1}
    levels = {-1: 0}
    for node in found:
        step = steps[node.id]
        what = {
            "greeting": step.narration and step.narration.parts,
            "action": step.inputs and step.inputs[0].id,
        }
        key = number[node.parent], what.get(node.kind, node.id)
        number[node.id] = numbers.setdefault(key, len(numbers))
        levels[number[node.id]] = levels[number[node.parent]] + 1
    shown = {number[node.id]: node.id for node in found if node.id in needed}
    kept = []
    for node in found:
        if node.id in needed:
            kept.append(node)
        elif shown.setdefault(number[node.id], node.id) == node.id:
            stands = node.parent is None or node.parent in needed
            parent = node.parent if stands else shown[number[node.parent]]
            kept.append(node.model_copy(update={"parent": parent}))
    return sorted(kept, key=lambda node: levels[number[node.id]])


def _excerpt(text: str) -> str:
    text = plain(text[: 2 * _EXCERPT])
    return text if len(text) <= _EXCERPT else text[:_EXCERPT].rstrip() + "…"
