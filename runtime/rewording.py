"""Edits of earlier messages follow the latest reply, and must hold for its other variants too."""

from collections.abc import Sequence
from dataclasses import replace

from .line import Line
from .steps import Input, Revise, Say, Step


def revisions(steps: Sequence[Step]) -> tuple[Revise, ...]:
    """Those that took effect, in order."""
    inputs = (input for step in steps if not step.refused for input in step.inputs)
    return tuple(input for input in inputs if isinstance(input, Revise))


def as_reworded(reply: Step, revised: Sequence[Revise]) -> tuple[Input, ...]:
    """The words that a reply answers, as they read now."""
    texts = [each.text for each in revised if (each.step, each.part) == (reply.id, "said")]
    if not texts:
        return reply.inputs
    return (Say(texts[-1]),) if texts[-1] else ()


def moved_to(variant: Step, reply: Step, since: Sequence[Step]) -> list[Step]:
    """The steps since a reply, for another variant: both answer the same message."""

    def moved(step: Step) -> Step:
        first = step.inputs[0]
        if isinstance(first, Revise) and (first.step, first.part) == (reply.id, "said"):
            return replace(step, inputs=(replace(first, step=variant.id),))
        return step

    return list(map(moved, since))


def left_behind(left: Line, line: Line) -> list[Step]:
    """The steps of the line left that reword a message which both lines have."""
    later = left.since(left.shared_with(line))
    ids = {step.id for step in later}
    return [step for step in later if any(each.step not in ids for each in revisions([step]))]
