"""Reading a line from its head backwards, a page at a time, so that any story opens at once."""

from functools import partial

from sqlalchemy import Connection, bindparam, literal, select

from ..errors import DamagedStoryError
from ..line import Line
from .database import Database
from .records import STEP, read
from .tables import steps

PAGE = 100

_head = select(steps.c.id, steps.c.parent, literal(1).label("count"))
_path = _head.where(steps.c.id == bindparam("head")).cte(recursive=True)
_path = _path.union_all(
    select(steps.c.id, steps.c.parent, _path.c.count + 1)
    .join(_path, steps.c.id == _path.c.parent)
    .where(_path.c.count < PAGE)
)
_PAGE = select(steps.c.body).join(_path, steps.c.id == _path.c.id).order_by(_path.c.count.desc())


def line_to(database: Database, connection: Connection, head: str) -> Line:
    """A step that is missing is an error once it is reached, and never a shorter story."""
    found = [read(STEP, body) for body in connection.scalars(_PAGE, {"head": head})]
    end = found[-1].depth + 1 if found else 1
    if [step.depth for step in found] != list(range(max(end - PAGE, 0), end)):
        raise DamagedStoryError("some of its steps are missing")
    parent = found[0].parent
    return Line.of(found, partial(_earlier, database, parent) if parent else None)


def _earlier(database: Database, head: str) -> Line:
    with database.transaction() as connection:
        return line_to(database, connection, head)
