"""A story's annotations, and the vectors of its texts."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, func, insert, select

from ..canon.annotations import Annotation, AnyAnnotation
from .database import Database
from .records import dump, read
from .tables import annotations, vectors

_ANNOTATION: TypeAdapter[Annotation[Any]] = TypeAdapter(AnyAnnotation)
# SQLite takes only so many values in one statement.
_AT_ONCE = 500


class Annotations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, story: str) -> list[Annotation[Any]]:
        """On every branch, in the order made."""
        query = select(annotations.c.body).where(annotations.c.story == story)
        with self._database.transaction() as connection:
            bodies = list(connection.scalars(query.order_by(annotations.c.number)))
        return [read(_ANNOTATION, body) for body in bodies]

    def add(self, story: str, added: Sequence[Annotation[Any]]) -> None:
        with self._database.transaction(writes=True, about=story) as connection:
            add_annotations(connection, story, added)


def add_annotations(connection: Connection, story: str, added: Sequence[Annotation[Any]]) -> None:
    rows = [
        {"story": story, "number": number, "step": each.step, "body": dump(_ANNOTATION, each)}
        for number, each in enumerate(added, count_annotations(connection, story))
    ]
    if rows:
        connection.execute(insert(annotations), rows)


def count_annotations(connection: Connection, story: str) -> int:
    last = select(func.max(annotations.c.number) + 1).where(annotations.c.story == story)
    return connection.scalar(last) or 0


class Vectors:
    """They can be worked out again. Each story has its own, so that erasing it takes them too."""

    def __init__(self, database: Database, story: str) -> None:
        self._database = database
        self._story = story

    def get(self, digests: Sequence[str], /) -> dict[str, bytes]:
        with self._database.transaction() as connection:
            return self._find(connection, digests)

    def put(self, found: Mapping[str, bytes], /) -> None:
        with self._database.transaction(writes=True, about=self._story) as connection:
            new = found.keys() - self._find(connection, list(found))
            if rows := [{"story": self._story, "digest": d, "content": found[d]} for d in new]:
                connection.execute(insert(vectors), rows)

    def _find(self, connection: Connection, digests: Sequence[str]) -> dict[str, bytes]:
        ours = select(vectors.c.digest, vectors.c.content).where(vectors.c.story == self._story)
        batches = (digests[at : at + _AT_ONCE] for at in range(0, len(digests), _AT_ONCE))
        return {
            row.digest: row.content
            for batch in batches
            for row in connection.execute(ours.where(vectors.c.digest.in_(batch)))
        }
