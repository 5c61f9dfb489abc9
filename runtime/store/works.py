"""What creators have in hand: drafts, builds, notes and books. Each has a log that only grows."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from ..errors import NoSuchWorkError, StoreError
from ..steps import new_id
from .database import Database
from .records import dump_model
from .tables import work_records, works


class Record(BaseModel):
    """Stored as JSON. `stored_as` and the fields are a format, which later versions must read."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    stored_as: ClassVar[str]

    def filed(self) -> str:
        """What `Works.records` can find it by."""
        return ""


R = TypeVar("R", bound=Record)


@dataclass(frozen=True, slots=True)
class Work:
    id: str
    name: str
    made_at: float
    changed_at: float


_WORKS = select(*works.c["id", "name", "made_at", "changed_at"])


class Works:
    """A work's kind is that of its head: the one record of it that can be changed."""

    def __init__(self, database: Database, owner: str) -> None:
        self._database, self._owner = database, owner
        self._ours = works.c.owner == owner

    def create(self, name: str, head: Record, added: Sequence[Record] = ()) -> Work:
        work = Work(new_id(), name, now := time.time(), now)
        row = {"id": work.id, "owner": self._owner, "kind": head.stored_as, "name": name}
        row |= {"head": dump_model(head), "made_at": now, "changed_at": now}
        with self._database.transaction(writes=True, about=work.id) as connection:
            connection.execute(insert(works), row)
            _add(connection, work.id, added)
        return work

    def all(self, kind: type[Record], name: str | None = None) -> list[Work]:
        """The one changed last first."""
        query = _WORKS.where(self._ours, works.c.kind == kind.stored_as)
        query = query if name is None else query.where(works.c.name == name)
        with self._database.transaction() as connection:
            rows = connection.execute(query.order_by(works.c.changed_at.desc(), works.c.id))
            return [Work(*row) for row in rows]

    def under(self, name: str) -> list[Work]:
        """Those of any kind that have this name, or one that goes on from it with a slash."""
        query = _WORKS.where(self._ours, works.c.name.startswith(name, autoescape=True))
        with self._database.transaction() as connection:
            found = [Work(*row) for row in connection.execute(query.order_by(works.c.id))]
        return [work for work in found if f"{work.name}/".startswith(f"{name}/")]

    def rename(self, id: str, name: str) -> None:
        with self._database.transaction(writes=True, about=id) as connection:
            connection.execute(update(works).where(self._this(id)).values(name=name))

    def head(self, id: str, kind: type[R]) -> R:
        with self._database.transaction() as connection:
            return _head(connection, self._this(id), kind)

    def records(self, id: str, kind: type[R], filed: str | None = None) -> list[R]:
        """In the order added: all of them, or those filed under one name."""
        query = select(work_records.c.body).join(works).where(self._this(id))
        query = query.where(work_records.c.kind == kind.stored_as).order_by(work_records.c.number)
        query = query if filed is None else query.where(work_records.c.filed == _key(filed))
        with self._database.transaction() as connection:
            bodies = list(connection.scalars(query))
        return [_read(kind, body) for body in bodies]

    def commit(self, id: str, added: Sequence[Record] = (), head: Record | None = None) -> None:
        """Add records and change the head: all of it, or none."""
        with self._database.transaction(writes=True, about=id) as connection:
            self._commit(connection, id, added, head)

    def amend(
        self, id: str, kind: type[R], change: Callable[[R], R], added: Sequence[Record] = ()
    ) -> R:
        """A commit whose head is worked out from the stored one, with no other commit between."""
        with self._database.transaction(writes=True, about=id) as connection:
            self._commit(
                connection, id, added, head := change(_head(connection, self._this(id), kind))
            )
        return head

    def erase(self, id: str) -> None:
        with self._database.erasing(id) as connection:
            if connection.scalar(select(works.c.id).where(self._this(id))) is None:
                raise NoSuchWorkError
            connection.execute(delete(work_records).where(work_records.c.work == id))
            connection.execute(delete(works).where(works.c.id == id))

    def _commit(
        self, connection: Connection, id: str, added: Sequence[Record], head: Record | None
    ) -> None:
        changed = {"changed_at": time.time()} | ({"head": dump_model(head)} if head else {})
        if not connection.execute(update(works).where(self._this(id)).values(changed)).rowcount:
            raise NoSuchWorkError
        _add(connection, id, added)

    def _this(self, id: str) -> ColumnElement[bool]:
        return (works.c.id == id) & self._ours


def _head(connection: Connection, this: ColumnElement[bool], kind: type[R]) -> R:
    query = select(works.c.head).where(this, works.c.kind == kind.stored_as)
    if (body := connection.scalar(query)) is None:
        raise NoSuchWorkError
    return _read(kind, body)


def _add(connection: Connection, id: str, added: Sequence[Record]) -> None:
    rows = [
        {"work": id, "number": n, "kind": each.stored_as}
        | {"filed": _key(each.filed()), "body": dump_model(each)}
        for n, each in enumerate(added, _count(connection, id))
    ]
    if rows:
        connection.execute(insert(work_records), rows)


def _key(filed: str) -> str:
    """PostgreSQL cannot index a long text."""
    return filed if len(filed) <= 500 else sha256(filed.encode(errors="replace")).hexdigest()


def _count(connection: Connection, id: str) -> int:
    last = select(func.max(work_records.c.number) + 1).where(work_records.c.work == id)
    return connection.scalar(last) or 0


def _read(kind: type[R], body: str) -> R:
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        cause = error.errors()[0]["msg"]
        raise StoreError(f"This work is damaged: a record cannot be read ({cause}).") from None
