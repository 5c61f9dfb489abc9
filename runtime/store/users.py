"""Who uses this server."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from ..errors import NoSuchStoryError
from ..steps import LOCAL_USER
from .database import Database
from .tables import stories, users

UserRole = Literal["owner", "member", "guest"]


@dataclass(frozen=True, slots=True)
class User:
    id: str
    name: str
    role: UserRole


_USERS = select(*users.c["id", "name", "role"])


class Users:
    def __init__(self, database: Database) -> None:
        self._database = database

    def owner(self) -> User:
        with self._database.transaction() as connection:
            return User(*connection.execute(_USERS.where(users.c.id == LOCAL_USER)).one())

    def host_of(self, story: str) -> tuple[User, str]:
        """Whose story it is, and the id that its world has on their shelf."""
        query = _USERS.add_columns(stories.c.source).join(stories, stories.c.owner == users.c.id)
        with self._database.transaction() as connection:
            row = connection.execute(query.where(stories.c.id == story)).first()
        if row is None:
            raise NoSuchStoryError
        return User(row.id, row.name, row.role), row.source
