"""What the store needs of a database engine."""

from contextlib import AbstractContextManager
from typing import Protocol

from sqlalchemy import Connection, Engine


class Dialect(Protocol):
    engine: Engine
    # How a message speaks of the database. It holds no password.
    name: str
    conninfo: str | None
    # What to do about a database that is something else's.
    elsewhere: str
    # The statement that puts off the checking of foreign keys until the commit.
    defer_keys: str

    def begin_reading(self) -> str:
        """The statement after which all reads see one snapshot."""
        ...

    def queueing(self) -> AbstractContextManager[None]:
        """Around a writer: its wait for others of this process, if the engine does that badly."""
        ...

    def begin_writing(self, about: str | None, patient: bool) -> str:
        """The statement that waits for other writers: see `Database.transaction`."""
        ...

    def examining(self) -> AbstractContextManager[Connection]:
        """A first look, which changes nothing. It refuses what is damaged, or unfit for stories."""
        ...

    def keep_others_out(self, connection: Connection) -> bool:
        """For as long as this connection is open. False if something else has the database open."""
        ...

    def adopt(self, connection: Connection) -> None:
        """Make lasting settings, once the database is known to be ours."""

    def scrub(self, connection: Connection) -> None:
        """Leave as little of deleted rows on the disk as the engine allows."""

    def is_full(self, error: BaseException) -> bool:
        """Whether a driver's error comes of a full disk."""
        ...

    def explain(self, error: BaseException) -> str:
        """The cause of a driver's error, and advice. It quotes no story and no password."""
        ...
