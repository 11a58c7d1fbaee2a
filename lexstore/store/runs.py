"""Saving and removing runs."""

import json
from collections.abc import Mapping

import pyarrow as pa

from lexstore.errors import LexstoreError
from lexstore.store.database import Database
from lexstore.store.system import System, settings_of

# Accepted senses outlive their run, and must not pass for those of a later one.
IDS_IN_USE = "select run_id from runs union all select source_run from acceptance_entries"


def save_run(
    db: Database,
    task: str,
    system: System,
    source: str,
    item_count: int,
    rows_by_table: Mapping[str, pa.Table],
) -> int:
    """Record a batch and add its rows, each with the new run's id, to the tables named."""
    settings = json.dumps(settings_of(db, system))
    with db.write() as connection:
        ((run_id,),) = connection.execute(
            "insert into runs (run_id, task, system, settings, source, items, created_at) "
            "select coalesce(max(run_id), 0) + 1, ?, ?, ?, ?, ?, now() at time zone 'UTC' "
            f"from ({IDS_IN_USE}) returning run_id",
            [task, system.name, settings, source, item_count],
        ).fetchall()
        for table, rows in rows_by_table.items():
            connection.register("incoming", rows)
            connection.execute(
                f"insert into {table} by name select {run_id} as run_id, * from incoming"
            )
    return int(run_id)


def remove_run(db: Database, run_id: int) -> None:
    from lexstore.store.tables import metadata

    with db.write() as connection:
        if not connection.execute("from runs where run_id = ?", [run_id]).fetchone():
            raise LexstoreError(f"There is no run {run_id}. `lexstore runs` lists them.")
        for table in metadata.tables.values():
            if "run_id" in table.columns:
                connection.execute(f"delete from {table.name} where run_id = ?", [run_id])
