"""A new SQLite database is given the migrations' result, which is quicker than running them."""

import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from taleloom.runtime.store import database

_migrate = database.Database._migrate
# A test may put migrations of its own in their place.
_LATEST = database.MIGRATIONS, database.REVISION


@cache
def _statements(revision):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "migrated.db")
        _Migrated(file, revision=revision).close()
        with closing(sqlite3.connect(file)) as connection:
            # Not the dump's own order, which would change the planner's choice among indexes.
            made = connection.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL").fetchall()
            rows = [line for line in connection.iterdump() if line.startswith("INSERT")]
    return [*(sql for (sql,) in made), *rows]


class _Migrated(database.Database):
    _migrate = _migrate


def _replay(self, revision):
    if self.conninfo is None and (database.MIGRATIONS, revision) == _LATEST:
        statements = _statements(revision)
        with self._begun(self._dialect.begin_writing(None, True)) as connection:
            if self._revision(connection) is None:
                for statement in statements:
                    connection.exec_driver_sql(statement)
                return
    _migrate(self, revision)


def skip_migrating():
    """In this process. Other processes, PostgreSQL and older databases are really migrated."""
    database.Database._migrate = _replay
