"""Writing the release, the log, and the records of the concepts that the log changes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from .changes import Change
from .records import Record

# The ids of obsolete concepts are no longer listed among those of other things.
SOURCE_OF_THE_RELEASE = """
    insert into taxonomy_source (content, reserved_ids)
    select '', [] where not exists (from taxonomy_source);

    update taxonomy_source set reserved_ids = (
        select ifnull(list(id order by id), [])
        from (select unnest(reserved_ids) as id from taxonomy_source)
        anti join release_concepts using (id)
    )
"""
MARK_AS_ACCEPTED = """
    update synsets set origin = 'accepted'
    where origin <> 'accepted' and id not in (select id from release_concepts);

    update senses set origin = 'accepted'
    where (synset_id, lemma)
        not in (select (id, unnest([label] || synonyms)) from release_concepts);

    update examples set origin = 'accepted'
    where (synset_id, example) not in (select (id, unnest(examples)) from release_concepts);

    update relations set origin = 'accepted'
    where regexp_matches(relation, '^(instance_)?(hypernym|hyponym)$')
        and if(relation like '%hypernym', (source_id, target_id), (target_id, source_id))
            not in (select (id, unnest(parents)) from release_concepts)
"""
# When an edit in SQL was made is not known.
SAVE_LOG = """
    insert into change_log by name
    select incoming.*, ifnull(accepted_at, now() at time zone 'UTC') as changed_at
    from incoming left join acceptances using (acceptance_id)
    order by change_id
"""
CHANGED = """
    select
        synset_id, ifnull(min(number), 1_000_000_000 + min(change_id)),
        bool_or(kind = 'make obsolete')
    from change_log left join release_concepts on id = synset_id
    where status = 'applied'
    group by all
    order by 2
"""


def save_release(connection: DuckDBPyConnection, records: Iterable[Record]) -> None:
    rows = [_row(record, number) for number, record in enumerate(records)]
    _insert(connection, "insert into release_concepts by name from incoming", rows)
    connection.execute(SOURCE_OF_THE_RELEASE)


def mark_rows_that_the_release_lacks(connection: DuckDBPyConnection) -> None:
    """What SQL added to a taxonomy now has the origin of any other change: 'accepted'."""
    connection.execute(MARK_AS_ACCEPTED)


def save_log(connection: DuckDBPyConnection, changes: Sequence[Change]) -> None:
    names = [field.name for field in fields(Change)]
    rows = [
        {name: getattr(change, name) for name in names} | {"change_id": number}
        for number, change in enumerate(changes, start=1)
    ]
    _insert(connection, SAVE_LOG, rows)


def save_changed_concepts(
    connection: DuckDBPyConnection, release: Mapping[str, Record], live: Mapping[str, Record]
) -> None:
    """`live` has the concepts as the rows have them, which is without scopes and schemes."""
    rows = []
    for id, number, is_obsolete in connection.execute(CHANGED).fetchall():
        released = release.get(id) or Record(id)
        if is_obsolete:
            record = replace(released, is_obsolete=True, parents={})
        elif id in live:
            record = replace(live[id], scopes=released.scopes, scheme=released.scheme)
        else:
            continue
        rows.append(_row(record, number) | {"domain_id": record.annotations.get("domain_id")})
    _insert(connection, "insert into changed_concepts by name from incoming", rows)


def _row(record: Record, number: int) -> dict[str, Any]:
    return {
        "id": record.id,
        "number": number,
        "pos": record.pos,
        "label": record.label,
        "definition": record.definition,
        "synonyms": record.synonyms,
        "scopes": [record.scopes.get(synonym, "exact") for synonym in record.synonyms],
        "examples": record.examples,
        "parents": list(record.parents),
        "classes": [id for id, kind in record.parents.items() if kind == "instance_hypernym"],
        "scheme": record.scheme,
        "is_obsolete": record.is_obsolete,
        "replaced_by": record.replaced_by,
    }


def _insert(connection: DuckDBPyConnection, statement: str, rows: list[dict[str, Any]]) -> None:
    """Run a statement that reads the rows as the table `incoming`."""
    if rows:
        connection.register("incoming", pa.Table.from_pylist(rows).__arrow_c_stream__())
        connection.execute(statement)
        connection.unregister("incoming")
