"""How each job stands, for the processes that do not run it."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from .database import Database
from .tables import jobs


class Posting(NamedTuple):
    key: str
    running: bool
    # What another process needs to take it on. Empty if none can.
    task: str
    # How often that has happened.
    handovers: int
    # Its progress and failure, as JSON.
    news: str


_POSTINGS = select(*(jobs.c[name] for name in Posting._fields))


class Board:
    """Only the holder of a job's lock writes its row."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def post(self, posting: Posting) -> None:
        with self._database.transaction(writes=True, about=posting.key) as connection:
            this = update(jobs).where(jobs.c.key == posting.key)
            if not connection.execute(this.values(posting._asdict())).rowcount:
                connection.execute(insert(jobs), posting._asdict())

    def report(self, key: str, news: str) -> None:
        """Unless it has ended meanwhile."""
        with self._database.transaction(writes=True, about=key) as connection:
            connection.execute(
                update(jobs).where(jobs.c.key == key, jobs.c.running), {"news": news}
            )

    def remove(self, key: str) -> None:
        with self._database.transaction(writes=True, about=key) as connection:
            connection.execute(delete(jobs).where(jobs.c.key == key))

    def get(self, key: str) -> Posting | None:
        with self._database.transaction() as connection:
            row = connection.execute(_POSTINGS.where(jobs.c.key == key)).first()
        return Posting(*row) if row else None

    def running(self) -> list[str]:
        with self._database.transaction() as connection:
            return list(connection.scalars(select(jobs.c.key).where(jobs.c.running)))
