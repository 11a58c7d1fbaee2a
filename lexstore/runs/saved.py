"""Saving and removing runs."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import insert
from lexstore.errors import unknown_run

# A new id must exceed every run id still in use, or old rows would seem to belong to the new run.
# Accepted senses outlive their run, and so do its answers if a user deletes only its row of `runs`.
NEXT_ID = """
    select coalesce(max(run_id), 0) + 1
    from (
        select run_id from runs
        union all select source_run from acceptance_entries
        union all select run_id from placements
        union all select run_id from attribute_decisions
        union all select run_id from sweep_points
    )
"""


class NewRun(NamedTuple):
    """A row of `runs` that has no id yet."""

    task: str
    system: str
    settings: Mapping[str, Any]
    source: str
    items: int
    trained_items: int | None = None


def save_run(db: Database, run: NewRun, **rows_by_table: pa.Table) -> int:
    """Record a batch and add its rows, each with the new run's id, to the tables named."""
    with db.write() as connection:
        ((run_id,),) = connection.execute(
            f"insert into runs (run_id, {', '.join(NewRun._fields)}, created_at) "
            f"select ({NEXT_ID}), ?, ?, ?, ?, ?, ?, now() at time zone 'UTC' returning run_id",
            [run.task, run.system, json.dumps(run.settings), *run[3:]],
        ).fetchall()
        for table, rows in rows_by_table.items():
            insert(connection, table, rows, run_id=run_id)
    return int(run_id)


def remove_run(db: Database, run_id: int) -> None:
    from lexstore.db.schema import metadata

    with db.write() as connection:
        if not connection.execute("from runs where run_id = ?", [run_id]).fetchall():
            raise unknown_run(run_id)
        for table in metadata.tables.values():
            if "run_id" in table.columns:
                connection.execute(f"delete from {table.name} where run_id = ?", [run_id])
