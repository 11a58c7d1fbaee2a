"""Concepts as records: as the release has them, and as the log has changed them.

A taxonomy's release is kept whole, in `release_concepts`. A wordnet's release is its ingested rows,
with the originals of those that a change has edited.
"""

from collections.abc import Collection, Iterable
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.db.queries import is_among, table_of
from lexstore.history.change import replay
from lexstore.history.log import applied_changes
from lexstore.ingest.taxonomies.concepts import Concept, Parent, Translation

TEXTS = pa.list_(pa.string())
TRANSLATIONS = pa.list_(pa.struct(dict.fromkeys(Translation._fields, pa.string())))
SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "pos": pa.string(),
        "label": pa.string(),
        "definition": pa.string(),
        "synonyms": TEXTS,
        "scopes": TEXTS,
        "examples": TEXTS,
        "parents": TEXTS,
        "classes": TEXTS,
        "scheme": pa.string(),
        "is_obsolete": pa.bool_(),
        "replaced_by": TEXTS,
        "translations": TRANSLATIONS,
    }
)
COLUMNS = ", ".join(SCHEMA.names)
# Reads records back from the rows of the main tables. Each {name} stands for the rows to read.
FROM_ROWS = """
    with words as (
        select synset_id as id, list(lemma order by position) as lemmas from {senses} group by all
    ),
    uses as (
        select synset_id as id, list(example order by position) as examples
        from {examples} group by all
    ),
    links as (
        select
            source_id as id,
            list(target_id order by position) as parents,
            list(target_id) filter (relation = 'instance_hypernym') as classes
        from {relations}
        where relation in ('hypernym', 'instance_hypernym')
        group by all
    )
    select
        id, replace(pos, 's', 'a') as pos, ifnull(lemmas[1], id) as label, definition,
        ifnull(lemmas[2:], []) as synonyms, []::text[] as scopes, ifnull(examples, []) as examples,
        ifnull(parents, []) as parents, ifnull(classes, []) as classes,
        '' as scheme, false as is_obsolete, []::text[] as replaced_by, null as translations
    from {synsets} left join words using (id) left join uses using (id) left join links using (id)
"""
WORDNET_RELEASE = {
    "synsets": """(
        select id, pos, coalesce(original.definition, synsets.definition) as definition
        from synsets left join original_synsets as original using (id)
        where origin <> 'accepted' and {id}
    )""",
    "senses": """(
        select synset_id, lemma, position_before_relabel(position, label_position) as position
        from senses left join original_synsets on id = synset_id
        where origin <> 'accepted' and {synset_id}
    )""",
    "examples": "(from examples where origin <> 'accepted' and {synset_id})",
    "relations": """(
        select * exclude (origin) from relations where origin <> 'accepted' and {source_id}
        union all by name
        from removed_relations where {source_id}
    )""",
}


def is_taxonomy(connection: DuckDBPyConnection) -> bool:
    return first_row(connection, "from wordnet where taxonomy_format is not null") is not None


def release_query(connection: DuckDBPyConnection, ids: Collection[str] | None = None) -> str:
    """A query for the release's records: all, or those with these ids."""
    if is_taxonomy(connection):
        return f"select {COLUMNS} from release_concepts where {is_among('id', ids)}"
    wanted = {column: is_among(column, ids) for column in ("id", "synset_id", "source_id")}
    sources = {table: rows.format(**wanted) for table, rows in WORDNET_RELEASE.items()}
    return FROM_ROWS.format(**sources)


def released_concepts(
    connection: DuckDBPyConnection, ids: Collection[str] | None = None
) -> dict[str, Concept]:
    if ids is not None and not ids:
        return {}
    return read_concepts(connection, release_query(connection, ids))


def current_concepts(
    connection: DuckDBPyConnection, ids: Collection[str]
) -> dict[str, Concept | None]:
    """These concepts as the release and the log make them."""
    released = dict.fromkeys(ids) | released_concepts(connection, ids)
    return replay(applied_changes(connection, ids), released)


def concepts_in_tables(connection: DuckDBPyConnection) -> dict[str, Concept]:
    """Every concept as the main tables have it, edits made in SQL included."""
    tables = {table: table for table in WORDNET_RELEASE}
    return read_concepts(connection, FROM_ROWS.format(**tables))


def read_concepts(connection: DuckDBPyConnection, query: str) -> dict[str, Concept]:
    """The concepts of a query that gives the columns of `SCHEMA`."""
    return {row[0]: _concept(*row) for row in connection.execute(query).fetchall()}


def as_table(concepts: Iterable[Concept]) -> pa.Table:
    return table_of(map(_row, concepts), SCHEMA)


def as_translations(stored: list[dict[str, str]] | None) -> tuple[Translation, ...]:
    return tuple(Translation(**each) for each in stored) if stored else ()


def _concept(
    id: str,
    pos: str,
    label: str,
    definition: str,
    synonyms: list[str],
    scopes: list[str],
    examples: list[str],
    parents: list[str],
    classes: list[str],
    scheme: str,
    is_obsolete: bool,
    replaced_by: list[str],
    translations: list[dict[str, str]] | None,
) -> Concept:
    scoped = zip(synonyms, scopes, strict=False)
    return Concept(
        id=id,
        pos=pos,
        label=label,
        definition=definition,
        synonyms=synonyms,
        synonym_scopes={synonym: scope for synonym, scope in scoped if scope != "exact"},
        examples=examples,
        parents=[Parent(parent, is_instance=parent in classes) for parent in parents],
        scheme=scheme,
        is_obsolete=is_obsolete,
        replaced_by=replaced_by,
        translations=as_translations(translations),
    )


def _row(concept: Concept) -> tuple[Any, ...]:
    return (
        concept.id,
        concept.pos or "n",
        concept.label,
        concept.definition,
        concept.synonyms,
        [concept.synonym_scopes.get(synonym, "exact") for synonym in concept.synonyms],
        concept.examples,
        [parent.id for parent in concept.parents],
        [parent.id for parent in concept.parents if parent.is_instance],
        concept.scheme,
        concept.is_obsolete,
        concept.replaced_by,
        concept.translations or None,
    )
