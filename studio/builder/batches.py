"""The order of work: layers by dependency, and within each, batches by subject."""

import math
from collections.abc import Sequence

from .records import Task

SMALLEST_BATCH, LARGEST_BATCH = 2, 10


def layers_of(tasks: Sequence[Task]) -> list[list[Task]]:
    """Kahn's algorithm. A need that is not among the tasks counts as met."""
    waiting, layers = {task.id: task for task in tasks}, []
    while layer := [task for task in waiting.values() if waiting.keys().isdisjoint(task.needs)]:
        layers.append(layer)
        for task in layer:
            del waiting[task.id]
    assert not waiting, "a stored plan has no cycle"
    return layers


def batches_of(tasks: Sequence[Task]) -> list[list[Task]]:
    """Only a layer of one task makes a batch of one."""
    return [batch for layer in layers_of(tasks) for batch in _grouped(layer)]


def _grouped(layer: list[Task]) -> list[list[Task]]:
    subjects: dict[str, list[Task]] = {}
    for task in layer:
        subjects.setdefault(task.subject, []).append(task)
    groups = [group for group in subjects.values() if len(group) >= SMALLEST_BATCH]
    strays = [task for group in subjects.values() if len(group) < SMALLEST_BATCH for task in group]
    if groups and len(strays) < SMALLEST_BATCH:
        min(groups, key=len).extend(strays)
    else:
        groups.append(strays)
    return [batch for group in groups for batch in _split(group)]


def _split(group: list[Task]) -> list[list[Task]]:
    count = math.ceil(len(group) / LARGEST_BATCH)
    return [group[n * len(group) // count : (n + 1) * len(group) // count] for n in range(count)]
