"""Opening the database, bringing it up to date, and putting its failures into words."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from ..errors import StoreError
from .dialect import Dialect
from .sqlite import Sqlite
from .tables import REVISION

_POSTGRES = re.compile(r"postgres(ql)?(\+psycopg)?://", re.IGNORECASE)
# Taken for a file's name, a mistyped address would put its password in messages and on the disk.
_ADDRESS = re.compile(r"://|^\W*postgres(ql)?(:|//)|\b(password|dbname)\s*=|^[^/\\]{2,}:.*@", re.I)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Alembic keeps the migration that is under way in a global.
_MIGRATING = threading.Lock()


def file_of(location: Path | str) -> Path | None:
    """The SQLite file that is meant, or None if it is a PostgreSQL database."""
    if isinstance(location, Path) or not _ADDRESS.search(location):
        return Path(location).expanduser()
    if _POSTGRES.match(location):
        return None
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError(
            "The database must be an SQLite file (a path, or sqlite:///PATH) "
            "or postgresql://USER:PASSWORD@HOST/NAME."
        )
    return Path(url.database)


def _dialect(location: Path | str) -> Dialect:
    if file := file_of(location):
        return Sqlite(file)
    from .postgres import Postgres

    return Postgres(_POSTGRES.sub("postgresql://", str(location), count=1))


def storable(value: Any) -> Any:
    """PostgreSQL takes no NUL, and neither engine takes half a character or a 65-bit number."""
    if isinstance(value, str):
        plain = value.isascii() and "\0" not in value
        return value if plain else _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {name: storable(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(storable, value))
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise StoreError("A number is too large for the database.")
    if isinstance(value, float):
        # SQLite would keep a NaN as null, and drops the sign of a zero.
        if math.isnan(value):
            raise StoreError("The database takes no NaN for a number.")
        return value + 0.0
    return value


def _before_execute(_connection: Any, _cursor: Any, statement: str, values: Any, *_: Any) -> Any:
    return statement, storable(values)


class Database:
    def __init__(self, location: Path | str, *, as_it_is: bool = False) -> None:
        """With `as_it_is`, it is neither made nor migrated."""
        if as_it_is and (file := file_of(location)) and not file.exists():
            raise StoreError(f"There is no database at {file}.")
        self._dialect = _dialect(location)
        self._engine = self._dialect.engine
        # For messages: it holds no password.
        self.name = self._dialect.name
        # For libpq, password and all. None on SQLite.
        self.conninfo = self._dialect.conninfo
        self._thread = threading.local()
        event.listen(self._engine, "before_cursor_execute", _before_execute, retval=True)
        try:
            self._open(as_it_is)
        except StoreError:
            self.close()
            raise

    @contextmanager
    def transaction(
        self, *, writes: bool = False, about: str | None = None
    ) -> Iterator[Connection]:
        """A reader sees one snapshot. A writer is alone, in all processes, so what it reads holds.

        A writer that touches the rows of one story, work or the like names it in `about`. On
        PostgreSQL it then runs beside those that are about other things.

        A reader inside another transaction is part of it, and so never waits for a connection.
        """
        outer = getattr(self._thread, "connection", None)
        if outer and not writes:
            yield outer
            return
        dialect = self._dialect
        begin = dialect.begin_writing(about, False) if writes else dialect.begin_reading()
        with self._begun(begin) as connection:
            self._thread.connection = connection
            try:
                yield connection
            finally:
                self._thread.connection = outer

    @contextmanager
    def erasing(self, about: str | None = None) -> Iterator[Connection]:
        """A transaction whose deleted rows do not linger in SQLite's write-ahead log."""
        with self.transaction(writes=True, about=about) as connection:
            yield connection
        with self._connect() as connection:
            self._dialect.scrub(connection)

    def defer_keys(self, connection: Connection) -> None:
        """Until the commit, a row may come before another of its table that it refers to."""
        connection.exec_driver_sql(self._dialect.defer_keys)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _begun(self, begin: str) -> Iterator[Connection]:
        with self._connect() as connection:
            try:
                connection.exec_driver_sql(begin)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                # The server has restarted since this connection was last used. Nothing was begun.
                connection.rollback()
                connection.exec_driver_sql(begin)
            yield connection
            connection.commit()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        with self.explaining(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns the driver's errors into `StoreError`, as every transaction does."""
        try:
            yield
        except DBAPIError as error:
            # Only the driver's words: the full error quotes the statement, story text and all.
            cause = self._dialect.explain(error.orig or Exception("no cause was given"))
            raise StoreError(f"The database {self.name} cannot be used: {cause}") from None
        except PoolTimeoutError:
            raise StoreError(f"The database {self.name} is too busy. Try again.") from None

    def _open(self, as_it_is: bool) -> None:
        with self.transaction() as connection:
            self._dialect.check(connection)
            found = self._revision(connection)
        if as_it_is:
            if found != REVISION:
                raise StoreError(f"This version of Taleloom has not yet been run on {self.name}.")
            return
        with self._connect() as connection:
            self._dialect.adopt(connection)
        if found != REVISION:
            self._migrate()

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        with _MIGRATING, self._begun(self._dialect.begin_writing(None, True)) as connection:
            # Another process may have done it while this one waited.
            if self._revision(connection) == REVISION:
                return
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
        if {"alembic_version", "stories", "steps"} <= set(tables):
            found = connection.scalar(text("SELECT version_num FROM alembic_version"))
        if found is None:
            raise StoreError(f"{self.name} is not a Taleloom database. {self._dialect.elsewhere}")
        if found > REVISION:
            raise StoreError(f"{self.name} is from a newer Taleloom. Upgrade to open it.")
        return found
