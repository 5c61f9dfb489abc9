"""The bytes of a story's illustrations, apart from the annotations that are always read."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, insert, select

from .database import Database
from .tables import pictures


class Pictures:
    """Each goes by its annotation's id."""

    def __init__(self, database: Database, story: str) -> None:
        self._database = database
        self._story = story
        self._ours = pictures.c.story == story

    def get(self, id: str) -> bytes | None:
        query = select(pictures.c.content).where(self._ours, pictures.c.id == id)
        with self._database.transaction() as connection:
            return connection.scalar(query)

    def all(self) -> dict[str, bytes]:
        query = select(pictures.c.id, pictures.c.content).where(self._ours)
        with self._database.transaction() as connection:
            return {row.id: row.content for row in connection.execute(query)}

    def put(self, id: str, content: bytes) -> None:
        with self._database.transaction(writes=True, about=self._story) as connection:
            add_pictures(connection, self._story, {id: content})

    def forget(self, ids: Sequence[str]) -> None:
        with self._database.transaction(writes=True, about=self._story) as connection:
            connection.execute(delete(pictures).where(self._ours, pictures.c.id.in_(ids)))


def add_pictures(connection: Connection, story: str, added: Mapping[str, bytes]) -> None:
    for id, content in added.items():
        connection.execute(insert(pictures), {"story": story, "id": id, "content": content})
