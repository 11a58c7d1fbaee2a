"""Labelled senses from the store's own hierarchy: some leaves, taken out to be placed again."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.changes import wordnet_changed
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError

# Hiding more would thin the hierarchy, and make placing harder than it is.
HIDDEN_SHARE = 0.2
MOST_HIDDEN = 500

LEAVES = f"""
    select
        synset_id as sense_id, lemma as term, senses.pos, nullif(definition, '') as definition,
        list(parent_id order by hypernyms.position) as synset_ids, 'attach' as operation
    from hypernyms
    join synsets on id = synset_id
    join (from senses where position = 1) as senses using (synset_id)
    where synset_id not in (select parent_id from hypernyms)
    group by synset_id, lemma, senses.pos, synsets.definition
    qualify row_number() over (order by md5(concat(?, sense_id)))
        <= least(ceil({HIDDEN_SHARE} * count(*) over ()), {MOST_HIDDEN})
    order by sense_id
"""


def hide_leaves(copy: Database, seed: int) -> pa.Table:
    """Delete a sample of the leaves, and return them as the senses of a GoldSet."""
    leaves = Queries(copy.read()).table(LEAVES, seed)
    if not len(leaves):
        raise LexstoreError("The store has no leaves to hide. Name a file of senses to place.")
    with copy.write() as connection:
        delete_synsets(connection, leaves["sense_id"].to_pylist())
        wordnet_changed(connection)
    return leaves


def delete_synsets(connection: DuckDBPyConnection, ids: Sequence[str]) -> None:
    with Queries(connection).keep(hidden={"id": ids}):
        connection.execute("""
            delete from synsets where id in (from hidden);
            delete from senses where synset_id in (from hidden);
            delete from relations where source_id in (from hidden) or target_id in (from hidden)
        """)
