"""Handing rows from Python to SQL: as tables for a query to read, or to insert."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeAlias

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.connect import literal

Given: TypeAlias = pa.Table | Mapping[str, Sequence[str | None]] | str
"""An Arrow table, columns of text by name, or a query."""
Stream: TypeAlias = pa.Table | pa.RecordBatchReader

MOST_LITERALS = 200


class Queries:
    """A connection on which keyword arguments become temporary tables.

    Arrow tables are copied rather than read in place, because DuckDB assumes that an Arrow table is
    tiny and would plan its joins badly.
    """

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._kept: list[str] = []

    def table(self, query: str, *parameters: object, **tables: Given) -> pa.Table:
        with Queries(self._connection).keep(**tables):
            return self._connection.sql(query, params=parameters).to_arrow_table()

    def rows(self, query: str, *parameters: object, **tables: Given) -> list[tuple[Any, ...]]:
        with Queries(self._connection).keep(**tables):
            return self._connection.execute(query, parameters).fetchall()

    def column(self, query: str, *parameters: object, **tables: Given) -> list[Any]:
        return [value for (value,) in self.rows(query, *parameters, **tables)]

    def keep(self, **tables: Given) -> Self:
        """Make tables, in order, that last until this object's `with` block ends."""
        for name, given in tables.items():
            self._kept.append(name)
            create = f"create or replace temp table {name} as"
            if isinstance(given, str):
                self._connection.execute(f"{create} {given}")
            else:
                with _incoming(self._connection, _as_arrow(given)):
                    self._connection.execute(f"{create} from incoming")
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        # After an error the connection may refuse every statement. Don't hide the original error.
        with suppress(duckdb.Error):
            while self._kept:
                self._connection.execute(f"drop table if exists temp.{self._kept.pop()}")


def insert(connection: DuckDBPyConnection, table: str, rows: Stream, **constants: object) -> None:
    """Add rows by their columns' names. Each constant fills the column of its name."""
    columns = "".join(f", ? as {name}" for name in constants)
    with _incoming(connection, rows):
        connection.execute(
            f"insert into {table} by name select *{columns} from incoming", [*constants.values()]
        )


@contextmanager
def _incoming(connection: DuckDBPyConnection, rows: Stream) -> Iterator[None]:
    """Name the rows `incoming`, for one statement that reads them once."""
    # Pass the raw stream. For other Arrow objects, DuckDB imports pyarrow.dataset and reads ahead
    # with no limit on memory.
    connection.register("incoming", rows.__arrow_c_stream__())
    try:
        yield
    finally:
        with suppress(duckdb.Error):
            connection.unregister("incoming")


def is_among(column: str, texts: Collection[str] | None) -> str:
    """An SQL condition that the column has one of these values. With None, any value will do."""
    if texts is None or not texts:
        return str(texts is None)
    # DuckDB skips row groups by a list of literals, but is slow to parse a long one.
    if len(texts) <= MOST_LITERALS:
        return f"{column} in ({', '.join(map(literal, texts))})"
    return f"{column} in (select unnest(string_split({literal(chr(31).join(texts))}, chr(31))))"


def table_of(rows: Iterable[tuple[object, ...]], schema: pa.Schema) -> pa.Table:
    """Tuples as a table."""
    return pa.Table.from_struct_array(pa.array(list(rows), pa.struct(schema)))


def numbered(rows: pa.Table, name: str = "item") -> pa.Table:
    """The rows with a first column that counts them from 0."""
    return rows.add_column(0, name, pa.arange(0, len(rows)))


def with_columns(rows: pa.Table, **columns: object) -> pa.Table:
    """The rows with these columns added at the end, or put in place of those of the same name."""
    return pa.table(dict(zip(rows.column_names, rows.columns, strict=True)) | columns)


def chunks_of(rows: pa.Table, size: int) -> list[pa.Table]:
    """Split the rows into chunks. An empty table gives one chunk, so that results keep a schema."""
    return [rows.slice(start, size) for start in range(0, max(len(rows), 1), size)]


def _as_arrow(given: pa.Table | Mapping[str, Sequence[str | None]]) -> pa.Table:
    if isinstance(given, pa.Table):
        return given
    return pa.table(given, pa.schema(dict.fromkeys(given, pa.string())))
