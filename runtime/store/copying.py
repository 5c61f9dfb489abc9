"""Every row of every table, out of one database and into another, a few at a time."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, LargeBinary, Table, delete, insert, or_, select

from ..errors import StoreError
from ..steps import LOCAL_USER
from .database import Database, is_current
from .storable import storable
from .tables import metadata, users

_ROWS_AT_ONCE, _BLOBS_AT_ONCE, _BYTES_AT_ONCE = 200, 8, 2**22


class Tally(NamedTuple):
    """What a table holds, whatever the order of its rows and whichever the engine."""

    rows: int = 0
    digest: int = 0

    def add(self, line: bytes) -> "Tally":
        return Tally(self.rows + 1, (self.digest + int.from_bytes(sha256(line).digest())) % 2**256)


Tallies = Mapping[str, Tally]
Rows = Callable[[Table], Iterable[bytes]]


def lines_of(connection: Connection, table: Table) -> Generator[bytes]:
    """Each row as a line of JSON, with bytes in Base64."""
    blobs = any(isinstance(column.type, LargeBinary) for column in table.c)
    query = select(table).execution_options(yield_per=_BLOBS_AT_ONCE if blobs else _ROWS_AT_ONCE)
    with connection.execute(query) as rows:
        for row in rows:
            values = storable(dict(zip(table.c.keys(), row, strict=True)))
            line = json.dumps(values, ensure_ascii=False, sort_keys=True, default=_base64)
            yield line.encode() + b"\n"


def row_of(table: Table, line: bytes) -> dict[str, Any]:
    """Raises `ValueError` unless it is a row of this table."""
    row = json.loads(line)
    if not isinstance(row, dict) or row.keys() != set(table.c.keys()):
        raise ValueError(f"a row of {table.name} has other columns")
    return {column.name: _value(column, row[column.name]) for column in table.c}


def tally(lines: Iterable[bytes]) -> Tally:
    total = Tally()
    for line in lines:
        total = total.add(line)
    return total


def tallies(connection: Connection, tables: Iterable[Table]) -> Tallies:
    return {table.name: tally(lines_of(connection, table)) for table in tables}


@contextmanager
def rows_in(database: Database) -> Iterator[Rows]:
    """As of one moment."""
    with database.transaction() as connection:

        def rows(table: Table) -> Iterator[bytes]:
            # A fault in reading must not be laid at the door of the database that is filled.
            with database.explaining():
                yield from lines_of(connection, table)

        yield rows


@contextmanager
def filling(database: Database, source: Rows, replace: bool) -> Iterator[Tallies]:
    """Gives the database these rows and no others, reads them back, and commits on leaving."""
    tables = database.tables()
    if replace:
        database.keep_others_out()
    with database.erasing() as connection:
        if not replace and _holds_data(connection):
            raise StoreError(
                f"The database {database.name} already holds data, so nothing was changed. "
                "Name an empty one, or erase what it holds with --replace."
            )
        for table in reversed(tables):
            connection.execute(delete(table))
        database.defer_keys(connection)
        sent = {t.name: _fill(connection, t, source(t)) for t in tables}
        found = tallies(connection, tables)
        if wrong := [name for name in sent if found[name] != sent[name]]:
            raise StoreError(
                f"The database {database.name} did not give back what was written to "
                f"{', '.join(wrong)}, so nothing was changed."
            )
        yield sent


class Copied(NamedTuple):
    source: str
    target: str
    tables: Tallies
    # Something wrote to the source meanwhile, and the copy lacks that.
    outdated: bool


def copy_database(source: Path | str, target: Path | str, replace: bool = False) -> Copied:
    with closing(Database(source, as_it_is=True)) as old, closing(Database(target)) as new:
        if old.name == new.name:
            raise StoreError(f"{old.name} cannot be copied to itself.")
        if not is_current(old.revision):
            raise StoreError(f"This version of Taleloom has not yet been run on {old.name}.")
        with rows_in(old) as rows, filling(new, rows, replace) as sent:
            pass
        with old.transaction() as reading:
            return Copied(old.name, new.name, sent, tallies(reading, old.tables()) != sent)


def _base64(content: bytes) -> str:
    return b64encode(content).decode()


def _value(column: Column[Any], value: Any) -> Any:
    if isinstance(column.type, LargeBinary) and isinstance(value, str):
        return b64decode(value, validate=True)
    if type(value) is column.type.python_type or (value is None and column.nullable):
        return value
    raise ValueError(f"{column} holds a value of the wrong kind")


def _holds_data(connection: Connection) -> bool:
    """A new database has its owner, with no password, and nothing else."""
    people = select(users.c.id).where(or_(users.c.id != LOCAL_USER, users.c.password.is_not(None)))
    queries = [people if t is users else select(*t.primary_key) for t in metadata.sorted_tables]
    return any(connection.execute(query.limit(1)).first() for query in queries)


def _fill(connection: Connection, table: Table, lines: Iterable[bytes]) -> Tally:
    total, batch, size = Tally(), list[dict[str, Any]](), 0
    for line in lines:
        try:
            batch.append(row_of(table, line))
        except ValueError as error:
            raise StoreError(f"The data is damaged: {error}. Nothing was changed.") from None
        total, size = total.add(line), size + len(line)
        if len(batch) == _ROWS_AT_ONCE or size > _BYTES_AT_ONCE:
            connection.execute(insert(table), batch)
            batch, size = [], 0
    if batch:
        connection.execute(insert(table), batch)
    return total
