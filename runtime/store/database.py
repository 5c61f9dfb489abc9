"""Opening the database, bringing it up to date, and putting its failures into words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from ..errors import StoreError
from .tables import REVISION


def _url(location: Path | str) -> URL:
    if isinstance(location, Path) or "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError("The database must be an SQLite file: a path, or sqlite:///PATH.")
    return url


def _prepare(connection: Any, _record: Any) -> None:
    # The driver's own transactions leave out schema changes, so `transaction` begins them.
    connection.isolation_level = None
    # Without it, the words of an erased story stay in the file's free pages.
    connection.execute("PRAGMA secure_delete = ON")
    # FULL makes a commit survive a power cut, and not only a crash.
    for setting in ("synchronous = FULL", "foreign_keys = ON", "busy_timeout = 10000"):
        connection.execute(f"PRAGMA {setting}")


class Database:
    def __init__(self, location: Path | str) -> None:
        url = _url(location)
        self._file = Path(url.database or "")
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"Cannot make the folder for {self._file}: {error.strerror}."
            ) from None
        self._engine = create_engine(url)
        event.listen(self._engine, "connect", _prepare)
        try:
            self._migrate()
        except StoreError:
            self.close()
            raise

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[Connection]:
        with self._connect() as connection:
            # A writer takes its lock at once: one that asked later could not wait for it.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield connection
            connection.commit()

    @contextmanager
    def erasing(self) -> Iterator[Connection]:
        """A transaction whose deleted rows do not linger in the write-ahead log."""
        with self.transaction(writes=True) as connection:
            yield connection
        with self._connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            # Only the driver's words: the full error quotes the statement, story text and all.
            raise StoreError(f"The database {self._file} cannot be used: {error.orig}.") from None

    def _migrate(self) -> None:
        with self.transaction() as connection:
            found = self._revision(connection)
        with self._connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if found == REVISION:
            return
        from alembic import command
        from alembic.config import Config

        with self.transaction(writes=True) as connection:
            config = Config(attributes={"connection": connection})
            scripts = str(Path(__file__).with_name("migrations"))
            config.set_main_option("script_location", scripts.replace("%", "%%"))
            command.upgrade(config, REVISION)

    def _revision(self, connection: Connection) -> str | None:
        """None for a new database. One that is not ours to change is refused."""
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        found = None
        if {"alembic_version", "stories"} <= set(tables):
            found = connection.scalar(text("SELECT version_num FROM alembic_version"))
        if found is None:
            raise StoreError(f"{self._file} is not a Taleloom database. Choose another file.")
        if found > REVISION:
            raise StoreError(f"{self._file} is from a newer Taleloom. Upgrade to open it.")
        return found
