"""PostgreSQL, which many processes share, set up to give the answers that SQLite gives."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any
from zlib import crc32

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy import Column, Connection, Integer, String, Text, create_engine, event
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.compiler import compiles

from ..errors import StoreError

# PostgreSQL allows 100 connections unless told otherwise, and every process has a pool.
_KEPT_OPEN, _MORE_AT_NEED = 5, 3
_DEFAULTS = {
    "application_name": "taleloom",
    "connect_timeout": "10",
    # Without these, a server that has gone silent is waited for by the hour.
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
# Advisory locks with two keys, which never meet those with one.
_ALL_WRITERS, _ONE_THING, _IN_USE = 0x7A1E0001, 0x7A1E0002, 0x7A1E0003
_SETTINGS = (
    "SET lock_timeout = '10s';"
    # A process that hangs must not keep its locks.
    "SET idle_in_transaction_session_timeout = '2min';"
    # Any lower, and floats are rounded on their way out.
    "SET extra_float_digits = 3;"
    f"SELECT pg_advisory_lock_shared({_IN_USE}, 0)"
)

# An @ or / left bare in a password would make part of it the host or the database's name.
_PLAIN_URL = re.compile(r"\w+://([^@/:?]*(:[^@/]*)?@)?[^@\0]*")
_SIGN_IN = "Check the user and the password."
_ADVICE = {
    "authentication failed": _SIGN_IN,
    "no password supplied": _SIGN_IN,
    'role ".*" does not exist': _SIGN_IN,
    'database ".*" does not exist': "Make it first: createdb -E UTF8 -T template0 NAME.",
    "permission denied|no schema has been selected": "Make this user the database's owner.",
    "too many clients|too many connections|slots are reserved": "Raise its max_connections.",
    "lock timeout": "Another process is keeping it busy. Try again.",
    "read-only transaction": "Use the primary server.",
}


@compiles(Integer, "postgresql")
def _wide(*_: Any, **__: Any) -> str:
    return "BIGINT"


@compiles(String, "postgresql")
@compiles(Text, "postgresql")
def _plain_text(*_: Any, type_expression: object = None, **__: Any) -> str:
    """Of any length, and ordered by code point whatever the server's locale."""
    return 'TEXT COLLATE "C"' if isinstance(type_expression, Column) else "TEXT"


class _Number(Loader):
    """A sum of integers would otherwise come back as a `Decimal`."""

    def load(self, data: Buffer) -> int | float:
        digits = bytes(data)
        return int(digits) if digits.lstrip(b"-").isdigit() else float(digits)


def _prepare(connection: Any, _record: Any) -> None:
    connection.adapters.register_loader("numeric", _Number)
    connection.execute(_SETTINGS)


def _parse(url: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(url) if _PLAIN_URL.fullmatch(url) else None
    except (psycopg.Error, UnicodeError):
        # Its words quote the address.
        given = None
    if given is None or not re.fullmatch(r"[\d,]*", str(given.get("port", ""))):
        raise StoreError(
            "The database's address cannot be read. Write it as "
            "postgresql://USER:PASSWORD@HOST:PORT/NAME, with %40 for @, %2F for / and %25 for % "
            "in the password."
        )
    return given


class Postgres:
    elsewhere = "Make an empty database for Taleloom."
    defer_keys = "SET CONSTRAINTS ALL DEFERRED"

    def __init__(self, url: str) -> None:
        given = _parse(url)
        settings = _DEFAULTS | given | {"client_encoding": "UTF8"}
        self.conninfo: str | None = make_conninfo("", **settings)
        host = ":".join(given[part] for part in ("host", "port") if part in given)
        self.name = f"'{given.get('dbname', '')}' on PostgreSQL" + (f" at {host}" if host else "")
        self.engine = create_engine(
            "postgresql+psycopg://",
            connect_args=settings,
            # `transaction` begins them, and takes its locks in the same round trip.
            isolation_level="AUTOCOMMIT",
            use_native_hstore=False,
            pool_size=_KEPT_OPEN,
            max_overflow=_MORE_AT_NEED,
        )
        # Cast to BIGINT, a number in a statement would not fit the functions that take an INTEGER.
        dialect = self.engine.dialect
        dialect.colspecs = {
            kind: to for kind, to in dialect.colspecs.items() if kind is not Integer
        }
        event.listen(self.engine, "connect", _prepare)

    def begin_reading(self) -> str:
        return "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

    def queueing(self) -> AbstractContextManager[None]:
        return nullcontext()

    def begin_writing(self, about: str | None, patient: bool) -> str:
        # At this level, what is read after the lock includes all that its last holder wrote.
        begin = "BEGIN ISOLATION LEVEL READ COMMITTED;"
        if patient:
            begin += "SET LOCAL lock_timeout = 0;"
        if about is None:
            return f"{begin} SELECT pg_advisory_xact_lock({_ALL_WRITERS}, 0)"
        key = crc32(about.encode(errors="replace")) >> 1
        return (
            f"{begin} SELECT pg_advisory_xact_lock_shared({_ALL_WRITERS}, 0),"
            f" pg_advisory_xact_lock({_ONE_THING}, {key})"
        )

    @contextmanager
    def examining(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql(self.begin_reading())
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
            if encoding != "UTF8":
                raise StoreError(
                    f"The database {self.name} keeps text as {encoding}, and stories need UTF8. "
                    "Make another: createdb -E UTF8 -T template0 NAME."
                )
            yield connection

    def keep_others_out(self, connection: Connection) -> bool:
        # A process that has just ended keeps its lock for a moment.
        wait = "BEGIN; SET LOCAL lock_timeout = '500ms'"
        try:
            connection.exec_driver_sql(f"{wait}; SELECT pg_advisory_lock({_IN_USE}, 0)")
        except OperationalError as error:
            if not isinstance(error.orig, psycopg.errors.LockNotAvailable):
                raise
            return False
        return True

    def adopt(self, connection: Connection) -> None:
        """The server's lasting settings are its administrator's."""

    def scrub(self, connection: Connection) -> None:
        """The server reuses the space of deleted rows in its own time."""

    def is_full(self, error: BaseException) -> bool:
        return isinstance(error, psycopg.errors.DiskFull)

    def explain(self, error: BaseException) -> str:
        # The lines after the first may quote a row.
        cause = " ".join(str(error).partition("\n")[0].split()).rpartition("failed: ")[2]
        advice = next((said for sign, said in _ADVICE.items() if re.search(sign, cause)), "")
        state = getattr(error, "sqlstate", None) or "08"
        if not advice and isinstance(error, psycopg.OperationalError) and state[:2] in ("08", "57"):
            advice = "Check that PostgreSQL is running at that address, and try again."
        return f"{cause.removeprefix('FATAL: ').rstrip('.')}. {advice}".rstrip()
