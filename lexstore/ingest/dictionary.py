"""Keeping an outside dictionary in the store, and handing it back as it was read."""

import json
from dataclasses import replace

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.database import Database
from lexstore.db.queries import Queries, insert
from lexstore.errors import LexstoreError, unknown
from lexstore.progress import note
from lexstore.tabular.kinds import DETAILS, GLOSSARY
from lexstore.tabular.names import name_key
from lexstore.tabular.reader import InputTable, read_table
from lexstore.tabular.records import from_python

# Echoed fields get no column: they are stored in `extra`, as written, with the user's own columns.
FIELDS = [field.name for field in GLOSSARY.fields if not field.echoed]
DETAIL_NAMES = [field.name for field in DETAILS]
SENSES = f"""
    select {", ".join(FIELDS)}, extra from dictionary_senses where dictionary = ? order by position
"""
DELETE = "delete from dictionary_senses where dictionary = ?"


def ingest_dictionary(db: Database, senses: InputTable, name: str, *, replace: bool) -> None:
    if not name.strip():
        raise LexstoreError("The dictionary's name is empty. Give one with `name=`.")
    if not len(senses):
        raise LexstoreError(f"{senses.name} has a header and no senses. Check the file.")
    extra = pa.nulls(len(senses), pa.string())
    if senses.extras.num_columns:
        extras = pa.table({"extra": senses.extras.to_struct_array()})
        extra = Queries(db.read()).table("select to_json(extra) from extras", extras=extras)[0]
    rows = senses.fields.select(FIELDS).append_column("extra", extra)
    # Check first, to avoid opening the file for writing. Check again inside the transaction, since
    # another process may have written in between.
    if _is_needed(db.read(), name, rows, replace):
        with db.write() as connection:
            if _is_needed(connection, name, rows, replace):
                connection.execute(DELETE, [name])
                rows = rows.append_column("position", pa.arange(1, len(rows) + 1))
                insert(connection, "dictionary_senses", rows, dictionary=name)


def load_dictionary(db: Database, name: str) -> InputTable:
    _require(db, name)
    rows, label = Queries(db.read()).table(SENSES, name), f"dictionary {name}"
    cells = from_python(label, [json.loads(text) for text in rows["extra"].drop_null().to_pylist()])
    extras = pa.table(list(cells.columns), list(cells.header or ()))
    details = {key: extras[key] for key in extras.column_names if name_key(key) in DETAIL_NAMES}
    stored = from_python(label, pa.table({key: rows[key] for key in FIELDS} | details))
    return replace(read_table(replace(stored, unit="sense"), GLOSSARY), extras=extras)


def remove_dictionary(db: Database, name: str) -> None:
    _require(db, name)
    with db.write() as connection:
        connection.execute(DELETE, [name])


def _is_needed(connection: DuckDBPyConnection, name: str, rows: pa.Table, replace: bool) -> bool:
    """Whether the rows need writing. Overwriting different ones is an error unless `replace`."""
    stored = Queries(connection).table(SENSES, name)
    if stored.cast(rows.schema).equals(rows):
        note(f"The dictionary {name} holds these senses already.")
        return False
    if len(stored) and not replace:
        raise LexstoreError(
            f"There is a dictionary called {name} already, and its {len(stored):,} senses are not "
            "the same as these. Add `replace=True` to replace them, or choose another `name=`."
        )
    return True


def _require(db: Database, name: str) -> None:
    names = Queries(db.read()).column("select distinct dictionary from dictionary_senses")
    if name not in names:
        raise unknown("dictionary", name, sorted(names), "`Store.ingest_dictionary()` adds one.")
