"""Pointing runs and decisions to the ids that their concepts have in a new release."""

from collections.abc import Mapping

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries

ID_COLUMNS = {
    "placements": ["synset_id"],
    "placement_judgements": ["gold_id"],
    "review_steps": ["target_id"],
    "acceptance_entries": ["synset_id", "target_id", "domain_id"],
}
RENAME = "update {table} set {column} = new_id from renamed where {column} = old_id"
RENAME_IN_LISTS = """
    update {table} set {column} = list_transform({column}, lambda id: ifnull(new_ids[id], id))
    from (select map(list(old_id), list(new_id)) as new_ids from renamed)
    where list_has_any({column}, map_keys(new_ids))
"""
ID_LISTS = {"acceptance_entries": "other_parents"}
RETIRE = """
    insert or replace into retired_ids
    select id, label, new_id from labels left join renamed on old_id = id
    where id not in (select id from new_release)
        and (new_id is not null or id in (select id from earlier_release));

    update retired_ids set replaced_by = new_id from renamed where replaced_by = old_id
"""


def rename_ids(
    connection: DuckDBPyConnection, new_ids: Mapping[str, str], labels: Mapping[str, str]
) -> None:
    """`labels` has the accepted concepts, and those whose ids the new release lacks."""
    tables = {
        "renamed": {"old_id": list(new_ids), "new_id": list(new_ids.values())},
        "labels": {"id": list(labels), "label": list(labels.values())},
    }
    with Queries(connection).keep(**tables):
        connection.execute(RETIRE)
        if not new_ids:
            return
        for table, columns in ID_COLUMNS.items():
            for column in columns:
                connection.execute(RENAME.format(table=table, column=column))
        for table, column in ID_LISTS.items():
            connection.execute(RENAME_IN_LISTS.format(table=table, column=column))
