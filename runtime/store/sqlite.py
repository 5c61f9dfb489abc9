"""SQLite: one file, with one writer at a time."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, NullPool, create_engine, event
from sqlalchemy.exc import OperationalError

from ..errors import StoreError

_WAIT_SECONDS = 10
_SMALLEST_PAGE, _PAGE = 512, 4096
_DAMAGED = (
    "it is damaged, or is not a database. It has been left as it is. Move it to another folder, "
    "with any -wal file beside it. Then run `taleloom restore BACKUP --replace`, or start anew. "
    "With no backup, the `.recover` command of `sqlite3` may save some of it."
)
_ADVICE = {
    sqlite3.SQLITE_BUSY: "Another program is keeping it busy. Try again.",
    sqlite3.SQLITE_CANTOPEN: "Check that it is a file, and that you may write to its folder.",
    sqlite3.SQLITE_READONLY: "Check that you may write to it and its folder.",
    sqlite3.SQLITE_IOERR: "Check the disk that it is on.",
}


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _size(file: Path | str) -> int:
    try:
        return Path(file).stat().st_size
    except OSError:
        return 0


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
        # Each thread would get an empty database of its own.
        if str(file) == ":memory:":
            raise StoreError("A database cannot be kept in memory. Name a file.")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot make the folder for {file}: {error.strerror}.") from None
        self.name, self._file = str(file), file.resolve()
        self._writer = threading.Lock()
        self.engine = create_engine(URL.create("sqlite", database=str(file)))
        event.listen(self.engine, "connect", _prepare)

    def begin_reading(self) -> str:
        return "BEGIN"

    def begin_writing(self, about: str | None, patient: bool) -> str:
        # A writer takes its lock at once: one that asked later could not wait for it.
        return "BEGIN IMMEDIATE"

    @contextmanager
    def queueing(self) -> Iterator[None]:
        # Left to SQLite, a waiting writer sleeps in ever longer naps, and later ones overtake it.
        is_first = self._writer.acquire(timeout=_WAIT_SECONDS)
        try:
            yield
        finally:
            if is_first:
                self._writer.release()

    @contextmanager
    def examining(self) -> Iterator[Connection]:
        damaged = StoreError(f"The database {self.name} cannot be used: {_DAMAGED}")
        size, logged = _size(self._file), _size(f"{self._file}-wal")
        # SQLite would take an emptied file for a new one, and delete its log.
        if size % _SMALLEST_PAGE or (logged and not _size(self._file)):
            raise damaged
        # A connection that may write folds a crash's log into the file. One that may not leaves
        # an empty log behind, if there was none.
        crashed = logged or (size > _PAGE and _size(f"{self._file}-journal"))
        address = f"{self._file.as_uri()}?mode={'ro' if crashed else 'rwc'}"
        engine = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(address, _WAIT_SECONDS, uri=True),
            poolclass=NullPool,
        )
        try:
            with engine.connect() as connection:
                connection.exec_driver_sql(self.begin_reading())
                if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                    raise damaged
                yield connection
        except UnicodeDecodeError:
            # SQLite's complaint quotes a garbled schema.
            raise damaged from None

    def keep_others_out(self, connection: Connection) -> bool:
        # Every open connection holds a shared lock on a file that has a write-ahead log.
        steps = "PRAGMA busy_timeout = 200", "PRAGMA locking_mode = EXCLUSIVE", "BEGIN IMMEDIATE"
        try:
            for step in steps:
                connection.exec_driver_sql(step)
        except OperationalError as error:
            if _code(error.orig) != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    def adopt(self, connection: Connection) -> None:
        # SQLite does not wait for this lock, which two processes that start together both want.
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except OperationalError as error:
                if _code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def scrub(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def is_full(self, error: BaseException) -> bool:
        # A quota, or a limit on a file's size. A failing disk shows when it is read or synced.
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_IOERR_WRITE:
            return True
        if _code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            # That is all that SQLite says when it has no room to begin its log.
            with suppress(OSError):
                return shutil.disk_usage(self._file.parent).free < 16 * _PAGE
        return _code(error) == sqlite3.SQLITE_FULL

    def explain(self, error: BaseException) -> str:
        # The driver's words for text that is not UTF-8 quote it.
        garbled = str(error).startswith(("Could not decode", "unsupported file format"))
        if garbled or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return _DAMAGED
        return f"{error}. {_ADVICE.get(_code(error), '')}".rstrip()
