"""Keeping the derived tables and vectors up to date when the wordnet changes.

Any code that writes to the wordnet's tables ends by calling `wordnet_changed`. That refreshes the
derived tables, deletes outdated vectors, and records hashes of the wordnet's rows. The hashes form
the wordnet's revision, which caches, batch checkpoints and cluster workers use to detect a change.

Other DuckDB clients do not call `wordnet_changed`. So each write also records the file's version.
If the version differs later, the rows are hashed again to see whether another client edited them.
"""

import struct
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import BinaryIO

from duckdb import DuckDBPyConnection

from lexstore.db import catalog

WORDNET_TABLES = (
    "wordnet",
    "synsets",
    "senses",
    "relations",
    "sense_relations",
    "examples",
    "verb_frames",
    "inflections",
    "wordnet_details",
    "taxonomy_source",
    "corpus_counts",
)
# A DuckDB file has two headers, at 4 and 8 kB, which checkpoints write in turn. Each starts with
# a checksum and then the number of its checkpoint.
CHECKPOINT_NUMBERS = struct.Struct("<4096x 8xQ4080x 8xQ")

REVISION = "md5(ingested_hash || accepted_hash)"
OUTDATED_VECTORS = """
    delete from synset_vectors where rowid in (
        select synset_vectors.rowid
        from synset_vectors
        anti join (from synset_texts where {chosen}) using (synset_id, pos, text)
        where {chosen}
    )
"""


def wordnet_changed(connection: DuckDBPyConnection, *, only: Collection[str] | None = None) -> None:
    """Update everything that is derived from the wordnet, in the caller's transaction.

    `only` limits the refresh to the objects that it names.
    """
    catalog.refresh(connection, only)
    _record_hashes(connection, ingested_too=True)
    connection.execute(OUTDATED_VECTORS.format(chosen="true"))


def synsets_changed(
    connection: DuckDBPyConnection,
    ids_query: str,
    changed: set[str],
    outdated: set[str],
    *,
    only_accepted_rows: bool,
) -> None:
    """A quicker `wordnet_changed`, given a query for the affected synsets, even removed ones.

    `changed` and `outdated` are as in `catalog.refresh_synsets`.
    """
    from lexstore.db.queries import is_among

    ids = [id for (id,) in connection.execute(ids_query).fetchall()]
    catalog.refresh_synsets(connection, ids_query, changed, outdated)
    _record_hashes(connection, ingested_too=not only_accepted_rows)
    # Given a subquery in place of the ids themselves, DuckDB would build every synset's text.
    connection.execute(OUTDATED_VECTORS.format(chosen=is_among("synset_id", ids)))


def wordnet_revision(connection: DuckDBPyConnection) -> str:
    """A text that changes exactly when the wordnet's rows do."""
    return str(_value(connection, f"select {REVISION} from store_state"))


def hash_of(connection: DuckDBPyConnection, tables: Iterable[str]) -> str:
    """A hash of the rows of these tables or subqueries."""
    return str(_value(connection, f"select {_hash(tables)}"))


def accepted_rows(connection: DuckDBPyConnection) -> list[str]:
    """A subquery for the accepted rows of each table that can have some."""
    tables = (table for table in WORDNET_TABLES if has_origin(connection, table))
    return [f"(from {table} where origin = 'accepted')" for table in tables]


def has_origin(connection: DuckDBPyConnection, table: str) -> bool:
    return "origin" in connection.table(table).columns


def file_version(path: Path) -> int:
    """The file's count of DuckDB checkpoints. Unlike the modification time, it survives a copy."""
    try:
        with path.open("rb") as file:
            return version_in(file)
    except (OSError, struct.error):
        return 0


def version_in(file: BinaryIO) -> int:
    return int(max(CHECKPOINT_NUMBERS.unpack(file.read(CHECKPOINT_NUMBERS.size))))


def record_write(connection: DuckDBPyConnection, version: int) -> None:
    """Record a write just before its commit. `version` is the file version that it will produce."""
    connection.execute(f"""
        update store_state set derived_rows = {_derived_rows()}, file_version = {version};
        insert into store_writes select count(*) + 1, uuid() from store_writes
    """)


def was_edited_elsewhere(connection: DuckDBPyConnection, version: int | None) -> bool:
    """Whether another DuckDB client changed the wordnet or anything derived from it.

    `version` is the file's current version, or None if that is unknown.
    """
    if version == _value(connection, "select max(file_version) from store_state"):
        return False
    present = f"({_ingested(connection)}, {_accepted(connection)}, {_derived_rows()})"
    recorded = "(ingested_hash, accepted_hash, derived_rows)"
    return bool(
        catalog.sources().keys() - catalog.definitions(connection).keys()
        or _value(connection, f"select {present} <> {recorded} from store_state")
    )


def _record_hashes(connection: DuckDBPyConnection, *, ingested_too: bool) -> None:
    ingested = _ingested(connection) if ingested_too else "ingested_hash"
    accepted = _accepted(connection)
    connection.execute(
        f"update store_state set ingested_hash = {ingested}, accepted_hash = {accepted}"
    )


def _ingested(connection: DuckDBPyConnection) -> str:
    return _hash(
        f"(from {table} where origin <> 'accepted')" if has_origin(connection, table) else table
        for table in WORDNET_TABLES
    )


def _accepted(connection: DuckDBPyConnection) -> str:
    return _hash(accepted_rows(connection))


def _hash(tables: Iterable[str]) -> str:
    """An SQL expression that hashes the rows of the tables.

    DuckDB's hash() may differ between versions, which at worst causes one needless refresh.
    """
    sums = ", ".join(f"(select sum(hash(entry)) from {table} as entry)" for table in tables)
    return f"md5([{sums}]::text)"


def _derived_rows() -> str:
    counts = (f"select count(*) as n from {table}" for table in catalog.derived_tables())
    return f"(select sum(n) from ({' union all '.join(counts)}))"


def _value(connection: DuckDBPyConnection, query: str) -> object:
    return connection.execute(query).fetchall()[0][0]
