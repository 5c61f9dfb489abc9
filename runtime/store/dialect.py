"""What the store needs of a database engine."""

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

    def begin_writing(self, about: str | None, patient: bool) -> str:
        """The statement that waits for other writers: see `Database.transaction`."""
        ...

    def check(self, connection: Connection) -> None:
        """Refuse a database that could not hold what Taleloom keeps."""

    def adopt(self, connection: Connection) -> None:
        """Make lasting settings, once the database is known to be ours."""

    def scrub(self, connection: Connection) -> None:
        """Leave as little of deleted rows on the disk as the engine allows."""

    def explain(self, error: BaseException) -> str:
        """The cause of a driver's error, and advice. It quotes no story and no password."""
        ...
