"""Telling whether a schema holds what this store published, or what another store did.

A schema records the last write of the store that it mirrors. A store that has this write in its
past is that store, as it was or later. An older backup, or a copy that went its own way, has not.
"""

import re

from duckdb import DuckDBPyConnection
from psycopg import Connection

# What people added to a store. A schema of version 0.1.0 records no write, so it counts as this
# store's if the store has all of these rows.
ADDITIONS = {
    "wordnet": "checksum",
    "runs": "run_id, created_at",
    "accepted_senses": "term, synset_id",
    "dictionary_senses": "dictionary, term",
}


def last_write(store: DuckDBPyConnection) -> str:
    """The words that end the comment of the schema's table `wordnet`, before lexstore's mark."""
    query = "select arg_max(write_id, position) from store_writes"
    return f", as of the write {store.execute(query).fetchall()[0][0]}"


def mirrors(
    store: DuckDBPyConnection, server: Connection, schema: str, comments: dict[str, str]
) -> bool:
    """Whether the schema came from this store, given the comment of each table published there."""
    if write := re.search(r"as of the write ([\w-]+)", comments.get("wordnet", "")):
        return bool(store.execute("from store_writes where write_id = ?", [write[1]]).fetchall())
    return all(
        set(server.execute(f"select {columns} from {schema}.{table}").fetchall())
        <= set(store.execute(f"select {columns} from {table}").fetchall())
        for table, columns in ADDITIONS.items()
        if table in comments
    )
