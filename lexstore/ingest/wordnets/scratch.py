"""The database in memory in which a reader's SQL turns a file's rows into the wordnet's tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.ingest.wordnets.contents import TABLES

# Batches and row groups are DuckDB's units of parallel work, and a wordnet would fit in one.
ROWS_PER_BATCH = 8192
SETUP = f"""
    attach ':memory:' as scratch (row_group_size {ROWS_PER_BATCH});
    use scratch;
    set enable_progress_bar = false;
    create macro two_digits(number) as printf('%02d', number);
"""


@contextmanager
def scratch_database() -> Iterator[DuckDBPyConnection]:
    with duckdb.connect() as connection:
        yield connection.execute(SETUP)


def script(name: str) -> str:
    return files("lexstore.ingest.wordnets").joinpath(name).read_text("utf-8")


def wordnet_tables(connection: DuckDBPyConnection) -> dict[str, pa.Table]:
    """Those of the wordnet's tables that the reader's SQL has made."""
    made = {name for (name,) in connection.execute("show tables").fetchall()}
    return {name: connection.table(name).to_arrow_table() for name in TABLES if name in made}
