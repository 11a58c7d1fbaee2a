"""Choosing the runs of a report, and reading their scores from the store's views."""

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


def choose_runs(connection: DuckDBPyConnection, run_ids: Sequence[int]) -> list[Row]:
    """Rows of `runs`, each with the `label` and `colour` that it has on the page."""
    run_ids = run_ids or Queries(connection).column(LATEST)
    if not run_ids:
        raise LexstoreError("There is no run to report on yet. `Store.place_batch()` makes one.")
    saved = {run["run_id"]: run for run in Queries(connection).table("from runs").to_pylist()}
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


def category_scores(
    connection: DuckDBPyConnection, view: str, runs: list[Row], count: str, figure: str
) -> list[tuple[str, int, dict[int, float]]]:
    """Each category, the largest first, with its size and the figure of each run, by its id."""
    return connection.execute(f"""
        select category, max({count}) as size, map(list(run_id), list({figure}))
        from {view}_by_category
        where run_id in {[run["run_id"] for run in runs]} and {figure} is not null
        group by category
        order by size desc, category
    """).fetchall()
