"""What lexstore installed in a store, and what tells whether the store has changed since."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

sql_objects = sa.Table(
    "sql_objects",
    metadata,
    column("name", sa.Text, "The view, macro or materialised view"),
    column("source", sa.Text, "The SQL that made it"),
    column("version", sa.Text, "The version of lexstore that installed it"),
    comment="An object that lexstore installed, and reinstalls when its SQL changes",
)

store_state = sa.Table(
    "store_state",
    metadata,
    column("ingested_hash", sa.Text, "A hash of the wordnet's rows, accepted ones aside"),
    column("accepted_hash", sa.Text, "A hash of the wordnet's accepted rows"),
    column("derived_rows", sa.BigInteger, "Rows in all the tables derived from the wordnet"),
    column("file_version", sa.BigInteger, "How often DuckDB had saved the file"),
    column(
        "logged_revision", sa.Text, "The hashes when the log last explained the rows", nullable=True
    ),
    comment="Internal: the store as lexstore's last write left it, in one row",
)

store_writes = sa.Table(
    "store_writes",
    metadata,
    column("position", sa.Integer, "Counts up from 1"),
    column("write_id", sa.Text, "Random, so copies of a store share only their common past"),
    comment="Internal: a write that lexstore made to this store",
)
