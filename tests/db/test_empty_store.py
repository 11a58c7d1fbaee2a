"""The empty store in the package is what the migrations and sql/ make."""

import duckdb

from lexstore.db import empty_store

CONTENTS = [
    "select table_name, sql, comment from duckdb_tables() where not internal",
    "select view_name, sql, comment from duckdb_views() where not internal",
    "select table_name, column_name, comment from duckdb_columns() where not internal",
    "select function_name, macro_definition, comment from duckdb_functions() where not internal",
    "from sql_objects",
    "from alembic_version",
]


def contents(path):
    with duckdb.connect(path, read_only=True) as client:
        return [client.execute(f"{query} order by all").fetchall() for query in CONTENTS]


def test_it_is_current(tmp_path):
    empty_store.unpack(shipped := tmp_path / "shipped.duckdb")
    empty_store.build(built := tmp_path / "built.duckdb")
    assert contents(shipped) == contents(built), "Run: python scripts/make_empty_store.py"
