"""Choosing the runs of a report, and reading their rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError, unknown_run

Row = dict[str, Any]

# Paul Tol's colours, which readers with any kind of colour blindness can tell apart.
COLOURS = ("#0077bb", "#ee7733", "#009988", "#ee3377", "#33bbee", "#aa4499", "#999933", "#999999")

# The latest run, and each system's latest evaluation on the same file. Two files may have had one
# name, so hashes of their gold answers must agree too. A sweep saves no answers to hash.
LATEST = """
    with gold_hashes as (
        select run_id, sum(hash(item, gold_id)) as gold from placement_judgements group by run_id
        union all
        select run_id, sum(hash(item, concept1, concept2, attribute, label))
        from attribute_decisions
        where label is not null
        group by run_id
        union all
        select distinct run_id, null from sweep_points
    ),
    evaluated as (from runs join gold_hashes using (run_id)),
    latest as (select max(run_id) as run_id from runs having count(*) > 0)
    from latest
    union
    select max(other.run_id)
    from latest
    join evaluated using (run_id)
    join evaluated as other using (source, items)
    where coalesce(evaluated.gold = other.gold, true)
    group by other.task, other.system, other.settings
    order by 1
"""


@dataclass(frozen=True)
class Run:
    run_id: int
    task: str
    system: str
    source: str
    items: int
    created_at: datetime
    settings: str
    trained_items: int | None
    label: str
    colour: str


def choose_runs(connection: DuckDBPyConnection, run_ids: Sequence[int]) -> list[Run]:
    """By default the latest run and, if that is an evaluation, the others of the same file."""
    run_ids = run_ids or [run_id for (run_id,) in connection.execute(LATEST).fetchall()]
    if not run_ids:
        raise LexstoreError("There is no run to report on yet. `Store.place_batch()` makes one.")
    saved = {row["run_id"]: row for row in query_rows(connection, "from runs")}
    for run_id in run_ids:
        if run_id not in saved:
            raise unknown_run(run_id)
    chosen = [saved[run_id] for run_id in dict.fromkeys(run_ids)]
    names = Counter((row["task"], row["system"]) for row in chosen)
    return [
        Run(
            **row,
            label=row["system"]
            + (f" (run {row['run_id']})" if names[row["task"], row["system"]] > 1 else ""),
            colour=COLOURS[place % len(COLOURS)],
        )
        for place, row in enumerate(chosen)
    ]


def run_filter(runs: Sequence[Run]) -> str:
    """An SQL condition that holds for the rows of these runs."""
    return f"run_id in ({', '.join(str(run.run_id) for run in runs) or 'null'})"


def query_rows(connection: DuckDBPyConnection, query: str) -> list[Row]:
    rows: list[Row] = connection.sql(query).to_arrow_table().to_pylist()
    return rows
