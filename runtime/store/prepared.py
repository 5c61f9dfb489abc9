"""Statements that run on every turn, written out once and given straight to the driver."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

from .storable import storable


class Done(NamedTuple):
    rowcount: int
    rows: Sequence[Any]


class Prepared:
    """SQLAlchemy's work around such a statement costs several times what the database's does.

    Values and results are not converted, so it suits text and numbers. `columns` are those that an
    insert or an update is given values for.
    """

    def __init__(self, statement: ClauseElement, *columns: str) -> None:
        self._statement, self._columns = statement, columns
        # For each dialect: the text, the values written in it, and the order if it wants one.
        self._written: dict[str, tuple[str, dict[str, Any], list[str] | None]] = {}

    def run(self, connection: Connection, values: Mapping[str, Any]) -> Done:
        dialect = connection.dialect
        text, fixed, order = self._written.get(dialect.name) or self._write(connection)
        given = fixed | {name: storable(value) for name, value in values.items()}
        try:
            cursor = connection.connection.cursor()
            cursor.execute(text, given if order is None else [given[name] for name in order])
            # SQLite may meet a damaged row only as it is fetched.
            return Done(cursor.rowcount, cursor.fetchall() if cursor.description else ())
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError(None, None, error) from None

    def _write(self, connection: Connection) -> tuple[str, dict[str, Any], list[str] | None]:
        dialect, columns = connection.dialect, list(self._columns)
        compiled = cast(SQLCompiler, self._statement.compile(dialect=dialect, column_keys=columns))
        fixed = {name: b.value for b, name in compiled.bind_names.items() if not b.required}
        self._written[dialect.name] = written = compiled.string, fixed, compiled.positiontup
        return written
