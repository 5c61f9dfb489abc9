"""The rows that a turn writes: its input, its calls, its steps, and the story's head."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Integer, bindparam, func, insert, null, select, update

from ...spec.world import World
from ..errors import StoreError
from ..line import Line
from ..steps import Input, Setup, Step, new_id
from ..transcript import is_silent, last_told
from .prepared import Prepared
from .records import INPUT, SETUP, STEP, dump
from .saved import Call
from .tables import calls, inputs, steps, stories

_EXCERPT_LENGTH = 200

_story, _family = bindparam("story"), bindparam("family")
_unmoved = update(stories).where(stories.c.id == _story, stories.c.head == bindparam("old_head"))
_MOVE = Prepared(_unmoved, "head", "turn", "ended", "played_at", "excerpt")
_MOVE_SILENTLY = Prepared(_unmoved, "head", "turn", "ended", "played_at")
_SET_UP = Prepared(_unmoved, "setup")

_siblings = select(func.count()).where(steps.c.family == _family).scalar_subquery()
_step = insert(steps).values(
    world=select(stories.c.world).where(stories.c.id == _story).scalar_subquery(),
    variant=func.coalesce(bindparam("place", type_=Integer), _siblings),
    story=_story,
    family=_family,
)
_ADD_STEP = Prepared(_step.inline(), "id", "parent", "made_at", "body")
_VARIANTS = Prepared(select(steps.c.id).where(steps.c.family == _family).order_by(steps.c.variant))
_ADD_CALL = Prepared(insert(calls).inline(), "id", "story", *Call.__slots__)

_this_input = inputs.c.story == bindparam("story_id"), inputs.c.id == bindparam("input_id")
# Two stories may take the same place at once, which orders each one's inputs all the same.
_place = select(func.coalesce(func.max(inputs.c.pending), 0) + 1).scalar_subquery()
_ADD_INPUT = Prepared(
    insert(inputs).values(pending=_place).inline(), "story", "id", "body", "due_at"
)
_FIND_INPUT = Prepared(select(inputs.c.id).where(*_this_input))
_SETTLE_INPUT = Prepared(update(inputs).where(*_this_input).values(pending=null()))


def move_head(
    connection: Connection, story: str, world: World, old: Line, new: Line, added: Sequence[Step]
) -> list[str]:
    """Returns the variants of the new line's latest reply."""
    # Finding the excerpt would look back over every ring of a timer, on each ring.
    if new.head.parent == old.head.id and is_silent(new.head):
        _update(connection, _MOVE_SILENTLY, story, old, standing(new))
    else:
        _update(connection, _MOVE, story, old, standing(new) | {"excerpt": excerpt(world, new)})
    add_steps(connection, story, added)
    return variant_ids(connection, new)


def set_up(connection: Connection, story: str, line: Line, setup: Setup) -> None:
    _update(connection, _SET_UP, story, line, {"setup": dump(SETUP, setup)})


def excerpt(world: World, line: Line) -> str:
    return last_told(world, line)[:_EXCERPT_LENGTH]


def standing(line: Line) -> dict[str, Any]:
    """What a list of stories shows, kept beside the head so that listing loads no steps."""
    return {
        "head": line.head.id,
        "turn": line.state.turn,
        "ended": line.state.ending is not None,
        "played_at": time.time(),
    }


def add_steps(connection: Connection, story: str, added: Sequence[Step]) -> None:
    # The families that begin here. The database would count a large one anew for each of its steps.
    sizes: dict[str, int] = {}
    for step in added:
        if (place := sizes.get(step.family, 0 if step.id == step.family else None)) is not None:
            sizes[step.family] = place + 1
        ids = {"id": step.id, "story": story, "parent": step.parent, "family": step.family}
        row = ids | {"place": place, "made_at": time.time(), "body": dump(STEP, step)}
        _ADD_STEP.run(connection, row)


def variant_ids(connection: Connection, line: Line) -> list[str]:
    found = _VARIANTS.run(connection, {"family": line.latest_reply().head.family})
    return [id for (id,) in found.rows]


def add_calls(connection: Connection, story: str, made: Sequence[Call]) -> None:
    for call in made:
        row = {name: getattr(call, name) for name in Call.__slots__}
        _ADD_CALL.run(connection, row | {"id": new_id(), "story": story})


def has_input(connection: Connection, story: str, id: str) -> bool:
    return bool(_FIND_INPUT.run(connection, {"story_id": story, "input_id": id}).rows)


def add_input(connection: Connection, story: str, input: Input, due: bool = False) -> None:
    row = {"story": story, "id": input.id, "body": dump(INPUT, input)}
    _ADD_INPUT.run(connection, row | {"due_at": time.time() if due else None})


def settle(connection: Connection, story: str, settled: Sequence[Input]) -> None:
    for input in settled:
        _SETTLE_INPUT.run(connection, {"story_id": story, "input_id": input.id})


def _update(
    connection: Connection, change: Prepared, story: str, known: Line, values: dict[str, Any]
) -> None:
    if change.run(connection, values | {"story": story, "old_head": known.head.id}).rowcount != 1:
        raise StoreError("Another running Taleloom has changed this story. Reopen it.")
