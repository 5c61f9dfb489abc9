"""Making a sound graph of a plan as a model wrote it, and saying what was wrong."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ...spec.keywords import fold
from ..answers import words, words_in

# Each is sent in full with the task, so there cannot be many.
MOST_NEEDS = 4


@dataclass(frozen=True, slots=True)
class Item:
    """A subject or a task."""

    id: str
    goal: str
    kind: str = ""
    subject: str = ""
    needs: tuple[str, ...] = ()
    tie: str = ""


def mended(rows: Any, count: int, kinds: Collection[str]) -> tuple[list[Item], list[str]]:
    """At most `count`, with no cycle, and the faults. With no `kinds`, none is asked for."""
    items, faults = _read(rows if isinstance(rows, list) else [], count, kinds)
    if len(items) < count:
        faults.append(f"It has {len(items)} usable entries, and {count} are needed.")
    while cycle := _cycle(items):
        faults.append(f"These wait for one another in a circle: {', '.join(cycle)}.")
        # The one listed first was most likely meant to come first.
        first = next(item for item in items.values() if item.id in cycle)
        awaited = cycle[cycle.index(first.id) - 1]
        items[first.id] = replace(first, needs=tuple(n for n in first.needs if n != awaited))
    return list(items.values()), faults


def _read(rows: list[Any], count: int, kinds: Collection[str]) -> tuple[dict[str, Item], list[str]]:
    items: dict[str, Item] = {}
    faults: list[str] = []
    # From an id as written to the item that stands for it, and the same from a goal.
    known: dict[str, str] = {}
    goals: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        row = row if isinstance(row, dict) else {}
        written, goal = fold(words(row.get("id"), 60)), words(row.get("goal"), 300)
        kind = fold(words(row.get("kind"), 30))
        if not goal:
            faults.append(f"Entry {number} has no goal.")
        elif fold(goal) in goals:
            faults.append(f"Entry {number} repeats the goal of {goals[fold(goal)]}.")
            known.setdefault(written, goals[fold(goal)])
        elif len(items) == count:
            # A surplus is no fault, and neither is waiting for it.
            known.setdefault(written, "")
        else:
            id = written
            while not id or id in items:
                id += f"#{number}"
            if id != written:
                faults.append(f"Entry {number} has no id of its own.")
            if kinds and not kind:
                faults.append(f"Entry {number} has no kind.")
            needs = tuple(map(fold, words_in(row.get("needs"), 60)))
            items[id] = Item(id, goal, kind, words(row.get("subject"), 60), needs)
            goals[fold(goal)] = id
            known.setdefault(written, id)
    for id, item in items.items():
        if unknown := [need for need in item.needs if need not in known]:
            faults.append(f"{id} waits for {', '.join(unknown)}, which the plan does not have.")
        needs = dict.fromkeys(filter(None, map(known.get, item.needs)))
        items[id] = replace(item, needs=tuple(needs)[:MOST_NEEDS])
    return items, faults


def _cycle(items: dict[str, Item]) -> list[str]:
    """Each waits for the one before it, and the first for the last."""
    try:
        TopologicalSorter({id: item.needs for id, item in items.items()}).prepare()
    except CycleError as error:
        return error.args[1][1:]
    return []
