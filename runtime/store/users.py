"""Who uses this server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, select

from ..errors import NoSuchStoryError
from ..steps import LOCAL_USER
from .database import Database
from .pinning import unpin_unused
from .tables import metadata, personas, seats, stories, users, works

UserRole = Literal["owner", "member", "guest"]


@dataclass(frozen=True, slots=True)
class User:
    id: str
    name: str
    role: UserRole


@dataclass(frozen=True, slots=True)
class Holdings:
    stories: int
    works: int
    personas: int


USERS = select(*users.c["id", "name", "role"])


class Users:
    def __init__(self, database: Database) -> None:
        self._database = database

    def owner(self) -> User:
        with self._database.transaction() as connection:
            return User(*connection.execute(USERS.where(users.c.id == LOCAL_USER)).one())

    def all(self) -> list[tuple[User, bool]]:
        """The owner, then the members by name, each with whether they have a password."""
        query = USERS.add_columns(users.c.password.is_not(None)).where(users.c.role != "guest")
        with self._database.transaction() as connection:
            rows = connection.execute(query.order_by(users.c.role.desc(), users.c.login))
            return [(User(*user), bool(has_password)) for *user, has_password in rows]

    def find(self, login: str) -> User | None:
        with self._database.transaction() as connection:
            row = connection.execute(USERS.where(users.c.login == login)).first()
        return User(*row) if row else None

    def add(self, user: User, login: str | None) -> bool:
        """False if the login is taken."""
        with self._database.transaction(writes=True) as connection:
            if login and connection.scalar(select(users.c.id).where(users.c.login == login)):
                return False
            connection.execute(insert(users), asdict(user) | {"login": login})
        return True

    def holdings(self, id: str) -> Holdings:
        counts = (select(func.count()).where(t.c.owner == id) for t in (stories, works, personas))
        with self._database.transaction() as connection:
            return Holdings(*(connection.scalar(count) or 0 for count in counts))

    def erase(self, id: str) -> None:
        with self._database.erasing() as connection:
            theirs = seats.c.story.in_(select(stories.c.id).where(stories.c.owner == id))
            with unseating(connection, theirs):
                _erase(connection, users, users.c.id == id)
            unpin_unused(connection)

    def host_of(self, story: str) -> tuple[User, str]:
        """Whose story it is, and the id that its world has on their shelf."""
        query = USERS.add_columns(stories.c.source).join(stories, stories.c.owner == users.c.id)
        with self._database.transaction() as connection:
            row = connection.execute(query.where(stories.c.id == story)).first()
        if row is None:
            raise NoSuchStoryError
        return User(row.id, row.name, row.role), row.source


@contextmanager
def unseating(connection: Connection, which: ColumnElement[bool]) -> Iterator[None]:
    """The block deletes these seats. A guest who is left with none is erased."""
    query = select(seats.c.member).join(users).where(which, users.c.role == "guest")
    guests = list(connection.scalars(query))
    yield
    if guests:
        seated = select(seats.c.member).where(seats.c.member.in_(guests))
        _erase(connection, users, users.c.id.in_({*guests} - {*connection.scalars(seated)}))


def _erase(connection: Connection, table: Table, which: ColumnElement[bool]) -> None:
    """With every row that links to these, so that no table can be forgotten."""
    for other in reversed(metadata.sorted_tables):
        for key in other.foreign_keys:
            if key.column.table is table and other is not table:
                _erase(connection, other, key.parent.in_(select(key.column).where(which)))
    connection.execute(delete(table).where(which))
