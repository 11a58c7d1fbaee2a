"""A taxonomy's release, as version 0.2.0 read it before any edit in SQL."""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from duckdb import DuckDBPyConnection

from .obo import read_obo
from .records import Record
from .skos import read_skos
from .text import decode

# SQL could also edit the file's bytes, which may then be unreadable.
FILE = "select content from taxonomy_source, wordnet where sha256(content) = checksum"
ORDERED_AS_THE_FILE = """
    select list(target_id order by position) from relations
    where origin <> 'accepted' and relation in ('hyponym', 'instance_hyponym')
    group by source_id
    union all
    select list(synset_id order by sense_number) from senses
    where origin <> 'accepted'
    group by form, position = 1
    order by all
"""


def read_release(
    connection: DuckDBPyConnection, format: str, ingested: dict[str, Record]
) -> dict[str, Record]:
    """The concepts in the order of the file. If that was not kept, they are the `ingested` ones."""
    files = connection.execute(FILE).fetchall()
    if format == "table" or not files:
        return _in_order_of_the_file(connection, ingested)
    text = decode(files[0][0])
    records = read_obo(text) if format == "obo" else read_skos(text, format)

    ((reserved,),) = connection.execute("select max(reserved_ids) from taxonomy_source").fetchall()
    live = {record.id: record for record in records if not record.is_obsolete}
    # A parent in another vocabulary became a root. A link to an obsolete one was dropped.
    left_out = {*live, *reserved}
    outside = [id for record in live.values() for id in record.parents if id not in left_out]
    live |= {id: Record(id) for id in outside}
    for record in live.values():
        record.label = record.label or record.id
        record.parents = {id: relation for id, relation in record.parents.items() if id in live}
        record.replaced_by = []

    # SQL may have given a new concept the id of an obsolete one.
    obsolete = {each.id: each for each in records if each.is_obsolete and each.id not in ingested}
    for record in obsolete.values():
        record.parents = {}
    return live | obsolete


def _in_order_of_the_file(
    connection: DuckDBPyConnection, ingested: dict[str, Record]
) -> dict[str, Record]:
    """The order shows, and matters, only among a concept's children and a word's senses."""
    sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(ingested, ()))
    for (ids,) in connection.execute(ORDERED_AS_THE_FILE).fetchall():
        for earlier, later in pairwise(ids):
            sorter.add(later, earlier)
    try:
        return {id: ingested[id] for id in sorter.static_order() if id in ingested}
    except CycleError:
        # Edits in SQL have made the two orders contradict each other.
        return ingested
