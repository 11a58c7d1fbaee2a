"""A table or view of the store, in the types and the text format that PostgreSQL takes."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection
from pyarrow import csv

from lexstore.db.connect import literal

TYPES = {
    "BIGINT": "bigint",
    "BOOLEAN": "boolean",
    "DOUBLE": "double precision",
    "INTEGER": "integer",
    "JSON": "jsonb",
    "TIMESTAMP": "timestamp",
    "VARCHAR": "text",
    "VARCHAR[]": "text[]",
}
AS_ARRAY_LITERAL = r"""
    '{{' || array_to_string(
        ['"' || regexp_replace(part, '["\\]', '\\\0', 'g') || '"' for part in "{}"], ','
    ) || '}}'
"""
ROWS_PER_MESSAGE = 50_000


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    comment: str | None


@dataclass(frozen=True)
class SourceTable:
    connection: DuckDBPyConnection
    name: str
    comment: str
    columns: list[Column]

    def csv_blocks(self) -> Iterator[memoryview]:
        """Arrow quotes all text and leaves NULL bare, which is how COPY tells the two apart."""
        values = ", ".join(
            (AS_ARRAY_LITERAL if column.type == "text[]" else '"{}"').format(column.name)
            for column in self.columns
        )
        rows = self.connection.sql(f"select {values} from {self.name}")
        for batch in rows.to_arrow_reader(ROWS_PER_MESSAGE):
            block = pa.BufferOutputStream()
            csv.write_csv(batch, block, csv.WriteOptions(include_header=False))
            yield memoryview(block.getvalue())


def describe(connection: DuckDBPyConnection, name: str) -> SourceTable:
    ours = f"database_name = 'store' and schema_name = 'main' and table_name = {literal(name)}"
    ((comment,),) = connection.execute(f"""
        select comment from (
            from duckdb_tables()
            union all by name
            select *, view_name as table_name from duckdb_views()
        )
        where {ours}
    """).fetchall()
    comments = dict(
        connection.execute(
            f"select column_name, comment from duckdb_columns() where {ours}"
        ).fetchall()
    )
    columns = [
        Column(column, TYPES[kind], comments.get(column))
        for column, kind, *_ in connection.execute(f"describe {name}").fetchall()
    ]
    return SourceTable(connection, name, comment or name, columns)
