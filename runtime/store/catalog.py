"""Stories as a list: naming them, deleting them and bringing them back. No step is read."""

import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, select, update

from ..errors import NoSuchStoryError
from .database import Database
from .pinning import unpin_unused
from .tables import metadata, seats, stories, worlds
from .users import unseating


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    world: str
    name: str
    title: str
    turn: int
    excerpt: str
    ended: bool
    played_at: float
    deleted_at: float | None


_SUMMARIES = select(
    stories.c.id,
    stories.c.source,
    worlds.c.name,
    stories.c.title,
    stories.c.turn,
    stories.c.excerpt,
    stories.c.ended,
    stories.c.played_at,
    stories.c.deleted_at,
).join(worlds)
_KEPT = stories.c.deleted_at.is_(None)
# How the source of a story begins if it only tries out a draft. No world's name holds a slash.
TRIAL = "draft/"
_IS_TRIAL = stories.c.source.startswith(TRIAL)


class Catalog:
    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._ours = stories.c.owner == owner

    def summaries(self) -> list[Summary]:
        """Every story that is not deleted or a trial, the one played last first."""
        return self._list(_KEPT & ~_IS_TRIAL)

    def trials(self) -> list[Summary]:
        return self._list(_IS_TRIAL)

    def deleted(self) -> list[Summary]:
        return self._list(~_KEPT & ~_IS_TRIAL)

    def summary(self, id: str) -> Summary:
        if found := self._list(stories.c.id == id):
            return found[0]
        raise NoSuchStoryError

    def rename(self, id: str, title: str) -> None:
        self._set(id, title=title)

    def delete(self, id: str) -> None:
        self._set(id, deleted_at=time.time())

    def restore(self, id: str) -> None:
        self._set(id, deleted_at=None)

    def purge(self, id: str) -> None:
        """Erase a deleted story, with the world versions and files that nothing else uses."""
        doomed = select(stories.c.id).where(stories.c.id == id, self._ours, ~_KEPT)
        with self._database.erasing() as connection:
            if connection.scalar(doomed) is None:
                raise NoSuchStoryError
            with unseating(connection, seats.c.story == id):
                for table in reversed(metadata.sorted_tables):
                    if "story" in table.c:
                        connection.execute(delete(table).where(table.c.story == id))
            connection.execute(delete(stories).where(stories.c.id == id))
            unpin_unused(connection)

    def _list(self, which: ColumnElement[bool]) -> list[Summary]:
        query = _SUMMARIES.where(which, self._ours)
        query = query.order_by(stories.c.played_at.desc(), stories.c.id)
        with self._database.transaction() as connection:
            return [Summary(*row) for row in connection.execute(query)]

    def _set(self, id: str, **values: object) -> None:
        change = update(stories).where(stories.c.id == id, self._ours).values(values)
        with self._database.transaction(writes=True, about=id) as connection:
            if not connection.execute(change).rowcount:
                raise NoSuchStoryError
