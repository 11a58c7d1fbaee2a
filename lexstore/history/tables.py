"""Keeping the store's tables in step with the release and the log."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.changes import REVISION, synsets_changed
from lexstore.db.connect import first_row
from lexstore.db.queries import Queries, is_among, with_columns
from lexstore.history.change import Change, Concepts, form_of, forms_of, is_live, replay
from lexstore.history.log import applied_changes
from lexstore.history.records import as_table, is_taxonomy, released_concepts
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.wordnets.wndb_codes import CATEGORIES

# Accepted concepts are numbered after those of any release.
FIRST_ACCEPTED_NUMBER = 1_000_000_000
EVERY_TABLE = {"synsets", "senses", "relations", "examples", "changed_concepts"}
TABLES_CHANGED = {
    "move": {"relations"},
    "relabel": {"senses"},
    "add synonym": {"senses"},
    "remove synonym": {"senses"},
    "redefine": {"synsets"},
    "add example": {"synsets", "examples"},
    "remove example": {"synsets", "examples"},
    "translate": {"changed_concepts"},
}
ADDITIONS = ("add", "withdraw", "add synonym", "add example", "translate", "annotate")
DERIVED_FROM_INGESTED_WORDS = {"ingested_spelled_stems", "ingested_compounds"}
DERIVED_FROM_INGESTED_LINKS = {"ingested_synsets", "ingested_taxonomies"}

SAVE_RECORDS = f"""
    create or replace temp table earlier_concepts as
    from changed_concepts semi join touched using (id);
    delete from changed_concepts where id in (from touched);

    insert into changed_concepts by name
    select
        new_concepts.*,
        coalesce(released.number, {FIRST_ACCEPTED_NUMBER} + first_change) as number
    from new_concepts
    join (
        select synset_id as id, min(change_id) as first_change
        from change_log semi join touched on id = synset_id
        where status = 'applied'
        group by all
    ) using (id)
    left join (select id, number from release_concepts) as released using (id)
"""
RETIRE_IDS = """
    insert or replace into retired_ids (id, label) select id, label from earlier_concepts where {}
"""
WITH_DESCENDANTS = """
    select id from synsets where {is_moved}
    union select synset_id from hypernym_closure where {is_below_moved}
"""


def update_tables(connection: DuckDBPyConnection, changes: Collection[Change]) -> None:
    """Bring the tables up to date after these changes were added to the log, or left it."""
    ids = {change.synset_id for change in changes}
    added = {change.synset_id for change in changes if change.kind == "add"}
    released = released_concepts(connection, ids - added)
    concepts = replay(applied_changes(connection, ids), dict.fromkeys(ids) | released)
    write_concepts(connection, concepts)

    moved = {c.synset_id for c in changes if c.kind == "move" or c.is_retirement}
    below = WITH_DESCENDANTS.format(
        is_moved=is_among("id", moved), is_below_moved=is_among("ancestor_id", moved)
    )
    outdated: set[str] = set()
    if any(_rewords_release(change, released) for change in changes):
        outdated |= DERIVED_FROM_INGESTED_WORDS
    if moved & released.keys() or (moved and _has_released(connection, below)):
        outdated |= DERIVED_FROM_INGESTED_LINKS
    is_addition = all(c.kind in ADDITIONS or c.synset_id not in released for c in changes)
    synsets_changed(
        connection,
        f"from rewritten union ({below})",
        _tables_changed(changes),
        outdated,
        # In a taxonomy, even an addition may change the names and numbers of ingested rows.
        only_accepted_rows=is_addition and not is_taxonomy(connection),
    )
    mark_as_logged(connection)


def _tables_changed(changes: Iterable[Change]) -> set[str]:
    return {table for each in changes for table in TABLES_CHANGED.get(each.kind, EVERY_TABLE)}


def _rewords_release(change: Change, released: Mapping[str, Concept]) -> bool:
    """Whether the change takes a word of the release away, or brings one back."""
    if (concept := released.get(change.synset_id)) is None:
        return False
    if change.kind in ("add synonym", "remove synonym"):
        return form_of(change.new_value or change.old_value or "") in forms_of(concept)
    return change.kind == "relabel" or change.is_retirement


def mark_as_logged(connection: DuckDBPyConnection) -> None:
    """Record that the tables are now exactly the release and the log."""
    connection.execute(f"update store_state set logged_revision = {REVISION}")


def write_concepts(connection: DuckDBPyConnection, concepts: Concepts) -> None:
    """Replace these concepts' records and rows, but not the derived tables.

    It leaves a temporary table, `rewritten`, with the ids of all whose rows may have changed.
    """
    with Queries(connection).keep(touched={"id": list(concepts)}):
        _save_records(connection, concepts)
        if is_taxonomy(connection):
            connection.execute(_script("taxonomy_neighbours.sql"))
            connection.execute(_script("taxonomy_rows.sql"))
        else:
            connection.execute(_script("wordnet_rows.sql").format(categories=list(CATEGORIES)))
            if _has_released(connection, "select id from records"):
                connection.execute(_script("wordnet_edits.sql"))


def write_records(connection: DuckDBPyConnection, concepts: Concepts) -> None:
    """Replace only the records of these concepts, whose rows are right already."""
    with Queries(connection).keep(touched={"id": list(concepts)}):
        _save_records(connection, concepts)


def write_taxonomy(connection: DuckDBPyConnection) -> None:
    """Replace all the rows of a taxonomy, from its records."""
    connection.execute("""
        create or replace temp table rewritten as
            select id from synsets union select id from current_concepts;
        create or replace temp view neighbours as from current_concepts
    """)
    connection.execute(_script("taxonomy_rows.sql"))


def _save_records(connection: DuckDBPyConnection, concepts: Concepts) -> None:
    present = [concept for concept in concepts.values() if concept]
    domain_ids = pa.array(map(_domain_id, present), pa.string())
    records = with_columns(as_table(present), domain_id=domain_ids)
    Queries(connection).rows(SAVE_RECORDS, new_concepts=records)
    if gone := [id for id, concept in concepts.items() if concept is None]:
        connection.execute(RETIRE_IDS.format(is_among("id", gone)))


def _domain_id(concept: Concept) -> str | None:
    return concept.annotations.get("domain_id") if is_live(concept) else None


def _has_released(connection: DuckDBPyConnection, ids_query: str) -> bool:
    query = f"from synsets where origin <> 'accepted' and id in ({ids_query}) limit 1"
    return first_row(connection, query) is not None


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
