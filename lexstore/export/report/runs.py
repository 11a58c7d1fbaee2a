"""Choosing the runs of a report, and reading their rows from the store's views."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError, unknown_run

Row = dict[str, Any]

# Paul Tol's colours, which readers with any kind of colour blindness can tell apart.
COLOURS = ("#0077bb", "#ee7733", "#009988", "#ee3377", "#33bbee", "#aa4499", "#999933", "#999999")

# Two files may have had one name, so a key is known by a hash of its right answers.
KEY_HASHES = """
    select run_id, sum(hash(item, gold_ids, gold_operation))::text as key_hash
    from placement_judgements
    group by run_id
    union all
    select run_id, sum(hash(item, concept1, concept2, attribute, label))::text
    from attribute_decisions
    where label is not null
    group by run_id
"""
RUNS = f"from runs left join ({KEY_HASHES}) using (run_id)"
# The latest run, and each system's latest evaluation on the same file. A sweep saves no answers to
# hash, so it goes with any key of that file.
LATEST = f"""
    with evaluated as (from ({RUNS}) where key_hash is not null or task = 'sweep'),
    latest as (select max(run_id) as run_id from runs having count(*) > 0)
    from latest
    union
    select max(other.run_id)
    from latest
    join evaluated using (run_id)
    join evaluated as other using (source, items)
    where coalesce(evaluated.key_hash = other.key_hash, true)
    group by other.task, other.system, other.settings
    order by 1
"""


def choose_runs(connection: DuckDBPyConnection, run_ids: Sequence[int]) -> list[Row]:
    """Rows of `runs`, each with its `key_hash`, and its `label` and `colour` on the page."""
    run_ids = run_ids or Queries(connection).column(LATEST)
    if not run_ids:
        raise LexstoreError("There is no run to report on yet. `Store.place_batch()` makes one.")
    saved = {run["run_id"]: run for run in Queries(connection).table(RUNS).to_pylist()}
    if unknown := [run_id for run_id in run_ids if run_id not in saved]:
        raise unknown_run(unknown[0])
    runs = [saved[run_id] for run_id in dict.fromkeys(run_ids)]
    names = Counter((run["task"], run["system"]) for run in runs)
    for run, colour in zip(runs, cycle(COLOURS)):
        number = f" (run {run['run_id']})" if names[run["task"], run["system"]] > 1 else ""
        run.update(label=run["system"] + number, colour=colour)
    return runs


def rows_of(
    connection: DuckDBPyConnection, view: str, runs: Iterable[Row], order: str
) -> list[Row]:
    """The view's rows for these runs. Each has its run's columns too."""
    by_id = {run["run_id"]: run for run in runs}
    if not by_id:
        return []
    rows = Queries(connection).table(f"from {view} where run_id in {[*by_id]} order by {order}")
    return [by_id[row["run_id"]] | row for row in rows.to_pylist()]
