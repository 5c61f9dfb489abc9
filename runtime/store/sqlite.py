"""SQLite: one file, with one writer at a time."""

import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from ..errors import StoreError

_WAIT_SECONDS = 10


def _prepare(connection: Any, _record: Any) -> None:
    # The driver's own transactions leave out schema changes, so `transaction` begins them.
    connection.isolation_level = None
    for setting in (
        f"busy_timeout = {_WAIT_SECONDS * 1000}",
        # Without it, the words of an erased story stay in the file's free pages.
        "secure_delete = ON",
        # FULL makes a commit survive a power cut, and not only a crash.
        "synchronous = FULL",
        "foreign_keys = ON",
        # As on PostgreSQL.
        "case_sensitive_like = ON",
    ):
        connection.execute(f"PRAGMA {setting}")


class Sqlite:
    conninfo: str | None = None
    elsewhere = "Choose another file."
    defer_keys = "PRAGMA defer_foreign_keys = ON"

    def __init__(self, file: Path) -> None:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot make the folder for {file}: {error.strerror}.") from None
        self.name = str(file)
        self.engine = create_engine(URL.create("sqlite", database=str(file)))
        event.listen(self.engine, "connect", _prepare)

    def begin_reading(self) -> str:
        return "BEGIN"

    def begin_writing(self, about: str | None, patient: bool) -> str:
        # A writer takes its lock at once: one that asked later could not wait for it.
        return "BEGIN IMMEDIATE"

    def check(self, connection: Connection) -> None:
        """Any file that SQLite opens will do."""

    def adopt(self, connection: Connection) -> None:
        # SQLite does not wait for this lock, which two processes that start together both want.
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except OperationalError as error:
                busy = getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def scrub(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def explain(self, error: BaseException) -> str:
        return f"{error}."
