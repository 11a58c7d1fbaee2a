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

# The other fields are among the extras, and are kept with them as they were written.
FIELDS = [field.name for field in GLOSSARY.fields if not field.echoed]
DETAIL_NAMES = [field.name for field in DETAILS]


def ingest_dictionary(db: Database, senses: InputTable, name: str, *, replace: bool) -> None:
    if not name.strip():
        raise LexstoreError("The dictionary's name is empty. Give one with `name=`.")
    if not len(senses):
        raise LexstoreError(f"{senses.name} has a header and no senses. Check the file.")
    rows = senses.fields.select(FIELDS).append_column("position", pa.arange(1, len(senses) + 1))
    rows = rows.append_column("extra", _as_json(db.read(), senses.extras, len(senses)))
    if _is_needed(db.read(), name, rows, replace):
        with db.write() as connection:
            if _is_needed(connection, name, rows, replace):
                connection.execute("delete from dictionary_senses where dictionary = ?", [name])
                insert(connection, "dictionary_senses", rows, dictionary=name)


def load_dictionary(db: Database, name: str) -> InputTable:
    connection = db.read()
    _require(connection, name)
    rows = connection.sql(
        "from dictionary_senses where dictionary = ? order by position", params=[name]
    ).to_arrow_table()
    label = f"dictionary {name}"
    extras = from_python(
        label, [json.loads(text) for text in rows["extra"].drop_null().to_pylist()]
    )
    others = pa.table(list(extras.columns), list(extras.header or ()))
    details = [name for name in others.column_names if name_key(name) in DETAIL_NAMES]
    stored = pa.table(
        [*rows.select(FIELDS).columns, *others.select(details).columns], FIELDS + details
    )
    senses = read_table(replace(from_python(label, stored), unit="sense"), GLOSSARY)
    return replace(senses, extras=others)


def remove_dictionary(db: Database, name: str) -> None:
    _require(db.read(), name)
    with db.write() as connection:
        connection.execute("delete from dictionary_senses where dictionary = ?", [name])


def _as_json(connection: DuckDBPyConnection, extras: pa.Table, count: int) -> pa.ChunkedArray:
    if not extras.num_columns:
        return pa.nulls(count, pa.string())
    rows = pa.table({"extra": extras.to_struct_array()})
    return Queries(connection).table("select to_json(extra)::text from extras", extras=rows)[0]


def _is_needed(connection: DuckDBPyConnection, name: str, rows: pa.Table, replace: bool) -> bool:
    """Whether the store lacks these rows."""
    ((stored, shared),) = Queries(connection).rows(
        f"""
        with stored as (
            select {", ".join(FIELDS)}, position, extra::text
            from dictionary_senses where dictionary = ?
        )
        select
            (select count(*) from stored),
            (select count(*) from (from stored intersect from offered))
        """,
        name,
        offered=rows,
    )
    if stored == shared == len(rows):
        note(f"The dictionary {name} holds these senses already.")
        return False
    if stored and not replace:
        raise LexstoreError(
            f"There is a dictionary called {name} already, and its {stored:,} senses are not the "
            "same as these. Add `replace=True` to replace them, or choose another `name=`."
        )
    return True


def _require(connection: DuckDBPyConnection, name: str) -> None:
    stored = connection.execute("select distinct dictionary from dictionary_senses order by 1")
    names = [found for (found,) in stored.fetchall()]
    if name not in names:
        raise unknown("dictionary", name, names, "`Store.ingest_dictionary()` adds one.")
