"""Opening a DuckDB file, and saying why when that fails."""

import os
import re
import tempfile
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from lexstore.db.read_lock import renew_locks_after
from lexstore.errors import LexstoreError

# The format that every DuckDB client from 1.1 on can open, as BI drivers lag behind.
STORAGE_VERSION = "v1.0.0"
# A row group is what one thread scans and what a filter on a sorted column can skip. With the
# default size, all synsets would be in one.
ROW_GROUP_SIZE = 16384
# DuckDB keeps every block that it reads until it meets its limit, so a scan of a large embedding
# space would otherwise load all of it.
READ_MEMORY_BYTES = 1_500_000_000
# DuckDB would fetch an extension from its makers as soon as a query named one of its functions.
NO_DOWNLOADS: dict[str, Any] = {"autoinstall_known_extensions": False}

IF_DAMAGED = (
    "If the file is there, it is damaged: restore a copy, or move it away and ingest again."
)


class StoreHeldError(LexstoreError):
    """Another connection has a lock on the file that conflicts with opening it."""


def literal(text: object) -> str:
    """Text as an SQL string. Binding a parameter instead makes DuckDB import pandas, if it can."""
    storable = str(text).encode(errors="replace").decode().replace("\0", " ")
    return "'" + storable.replace("'", "''") + "'"


def first_row(
    connection: DuckDBPyConnection, query: str, *parameters: object
) -> tuple[Any, ...] | None:
    """The first row of a small result. `fetchone` would leave the connection busy with the rest."""
    return next(iter(connection.execute(query, parameters).fetchall()), None)


def connect(path: Path, *, read_only: bool) -> DuckDBPyConnection:
    """Open the file in a DuckDB instance of its own.

    `duckdb.connect(path)` would share one instance per path within the process, and so go on
    serving a file that a writer has since replaced.
    """
    connection = duckdb.connect(config=NO_DOWNLOADS)
    renew_locks_after(connection)
    spill = Path(tempfile.gettempdir(), f"lexstore-{os.urandom(8).hex()}")
    mode = "read_only" if read_only else f"row_group_size {ROW_GROUP_SIZE}"
    if not path.exists():
        mode += f", storage_version {literal(STORAGE_VERSION)}"
    try:
        if read_only and path.is_file() and path.stat().st_size > READ_MEMORY_BYTES:
            connection.execute(f"set memory_limit = '{READ_MEMORY_BYTES}B'")
        connection.execute(
            f"set temp_directory = {literal(spill)}; set enable_progress_bar = false; "
            f"attach {literal(path)} as store (type duckdb, {mode}); use store"
        )
    except duckdb.Error as error:
        connection.close()
        raise _explain(path, str(error)) from error
    return connection


def new_cursor(connection: DuckDBPyConnection) -> DuckDBPyConnection:
    """Another connection to the same DuckDB instance. Temporary objects are not shared."""
    cursor = connection.cursor()
    renew_locks_after(cursor)
    return cursor.execute("set enable_progress_bar = false; use store")


def _explain(path: Path, fault: str) -> LexstoreError:
    if "Permission denied" in fault:
        return LexstoreError(f"{path} cannot be opened ({fault}). Ask its owner for access.")
    if "not a valid DuckDB database" in fault or path.is_dir():
        return not_a_store(path)
    if "Could not set lock" in fault or "already attached" in fault or "already open" in fault:
        found = re.search(r"(?:is held in|already open in)\s+(.*?\(PID \d+\))", fault)
        holder = found[1] if found else "another connection"
        return StoreHeldError(
            f"{path} is held for writing by {holder}. Close that connection, or reopen it "
            "read-only, and try again."
        )
    return LexstoreError(f"{path} cannot be opened ({fault}). {IF_DAMAGED}")


def not_a_store(path: Path) -> LexstoreError:
    return LexstoreError(
        f"{path} is not a lexstore store, and was left untouched. Name another file."
    )
