"""The database in memory in which a reader's SQL turns a file's rows into the wordnet's tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.connect import NO_DOWNLOADS
from lexstore.ingest.wordnets.contents import TABLES

# Row groups are DuckDB's units of parallel work, so they are made small: at the default size a
# whole wordnet would fit in one.
SETUP = """
    attach ':memory:' as scratch (row_group_size 8192);
    use scratch;
    set enable_progress_bar = false;
    create macro two_digits(number) as printf('%02d', number);
"""


@contextmanager
def scratch_database(**tables: pa.Table) -> Iterator[DuckDBPyConnection]:
    with duckdb.connect(config=NO_DOWNLOADS) as connection:
        connection.execute(SETUP)
        for name, rows in tables.items():
            connection.register("incoming", rows.__arrow_c_stream__())
            connection.execute(f"create table {name} as from incoming")
        yield connection


def script(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def wordnet_tables(connection: DuckDBPyConnection) -> dict[str, pa.Table]:
    """Those of the wordnet's tables that the reader's SQL has made."""
    made = {name for (name,) in connection.execute("show tables").fetchall()}
    return {name: connection.table(name).to_arrow_table() for name in TABLES if name in made}
