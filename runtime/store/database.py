"""Opening the database, bringing it up to date, and putting its failures into words."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    event,
    insert,
    inspect,
    make_url,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from ..errors import DiskFullError, StoreError
from ..steps import LOCAL_USER
from .dialect import Dialect
from .sqlite import Sqlite
from .storable import storable
from .tables import REVISION, metadata, users

_POSTGRES = re.compile(r"postgres(ql)?(\+psycopg)?://", re.IGNORECASE)
# Taken for a file's name, a mistyped address would put its password in messages and on the disk.
_ADDRESS = re.compile(r"://|^\W*postgres(ql)?(:|//)|\b(password|dbname)\s*=|^[^/\\]{2,}:.*@", re.I)
_NUMBERED = re.compile("[0-9]{4}")
MIGRATIONS = Path(__file__).with_name("migrations")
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


def require_database(location: Path | str) -> None:
    """Opening a mistyped path would make a new one there."""
    if (file := file_of(location)) and not file.exists():
        raise StoreError(f"There is no database at {file}.")


def _dialect(location: Path | str) -> Dialect:
    if file := file_of(location):
        return Sqlite(file)
    from .postgres import Postgres

    return Postgres(_POSTGRES.sub("postgresql://", str(location), count=1))


def _before_execute(_connection: Any, _cursor: Any, statement: str, values: Any, *_: Any) -> Any:
    return statement, storable(values)


class Database:
    def __init__(
        self, location: Path | str, *, as_it_is: bool = False, revision: str | None = None
    ) -> None:
        """It is made or migrated, to `revision` or else the latest. With `as_it_is`, neither."""
        if as_it_is:
            require_database(location)
        self._dialect = _dialect(location)
        self._engine = self._dialect.engine
        # For messages: it holds no password.
        self.name = self._dialect.name
        # For libpq, password and all. None on SQLite.
        self.conninfo = self._dialect.conninfo
        self._thread = threading.local()
        event.listen(self._engine, "before_cursor_execute", _before_execute, retval=True)
        try:
            self.revision = self._open(None if as_it_is else revision or REVISION)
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
        with dialect.queueing() if writes else nullcontext(), self._begun(begin) as connection:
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

    def tables(self) -> list[Table]:
        """As they are at its revision, each after those that it refers to."""
        if is_current(self.revision):
            return metadata.sorted_tables
        found = MetaData()
        with self.transaction() as connection:
            found.reflect(connection, only=lambda name, _: name != "alembic_version")
        return found.sorted_tables

    def keep_others_out(self) -> None:
        """Until it is closed. From here on it serves one thread."""
        with self._connect() as connection:
            if not self._dialect.keep_others_out(connection):
                raise StoreError(
                    f"The database {self.name} is in use, so nothing was changed. "
                    "Stop every server and command that has it open, and try again."
                )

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
            original = error.orig or Exception("no cause was given")
            if self._dialect.is_full(original):
                raise DiskFullError(self.name) from None
            cause = self._dialect.explain(original)
            raise StoreError(f"The database {self.name} cannot be used: {cause}") from None
        except PoolTimeoutError:
            raise StoreError(f"The database {self.name} is too busy. Try again.") from None

    def _open(self, wanted: str | None) -> str:
        with self.explaining(), self._dialect.examining() as connection:
            found = self._revision(connection)
        if wanted is None:
            if found is None:
                raise StoreError(f"Taleloom has not yet been run on {self.name}.")
            return found
        with self._connect() as connection:
            self._dialect.adopt(connection)
            # From its first read on, a connection shows others that the database is in use.
            inspect(connection).has_table("stories")
        if found != wanted:
            self._migrate(wanted)
        return wanted

    def _migrate(self, revision: str) -> None:
        with _MIGRATING, self._begun(self._dialect.begin_writing(None, True)) as connection:
            # Another process may have done it while this one waited.
            found = self._revision(connection)
            if found is None and is_current(revision):
                _create(connection)
            elif found != revision:
                _upgrade(connection, revision)

    def _revision(self, connection: Connection) -> str | None:
        """None for a new database. One that is not ours to change is refused."""
        tables = set(inspect(connection).get_table_names())
        if not tables:
            return None
        found = ""
        if {"alembic_version", "stories", "steps"} <= tables:
            found = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
        if is_newer(found):
            raise StoreError(
                f"{self.name} is from a newer Taleloom, and has been left as it is. Upgrade to "
                "open it, or restore a backup from this version into another database."
            )
        if not is_known(found):
            raise StoreError(f"{self.name} is not a Taleloom database. {self._dialect.elsewhere}")
        if found == REVISION and (missing := metadata.tables.keys() - tables):
            raise StoreError(
                f"{self.name} is damaged: it has no table of {min(missing)}. It has been left as "
                "it is. Restore a backup into another database."
            )
        return found


def _create(connection: Connection) -> None:
    """What the migrations would make. Loading Alembic would cost a first start 12 MB for good."""
    version = Table(
        "alembic_version",
        MetaData(),
        Column("version_num", String(32), nullable=False),
        PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
    )
    for tables in metadata, version.metadata:
        tables.create_all(connection, checkfirst=False)
    connection.execute(insert(version), {"version_num": REVISION})
    owner = dict.fromkeys(("name", "role", "login"), "owner")
    connection.execute(insert(users), {"id": LOCAL_USER, **owner})


def _upgrade(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def is_current(revision: str) -> bool:
    return revision == REVISION


def is_newer(revision: str) -> bool:
    return bool(_NUMBERED.fullmatch(revision)) and revision > REVISION


def is_known(revision: str) -> bool:
    return bool(_NUMBERED.fullmatch(revision)) and "0001" <= revision <= REVISION
