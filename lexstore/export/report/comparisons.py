"""Evaluated runs, grouped by their key, with the figures that the page shows for each group."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import ROUND_FLOOR, Decimal
from itertools import count

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.export.report.runs import Row, rows_of

WANTED_PRECISIONS = (0.95, 0.9, 0.8, 0.7)
# Confidences are saved with this many decimals.
THRESHOLD_DECIMALS = 4
# What a run's answers are ordered by in precision_by_coverage. Some runs have no such order.
MEASURES = """
    select run_id, if(count(confidence) > 0, 'confidence', 'score')
    from placements
    where coalesce(confidence, score) is not null
    group by run_id
    union all
    select run_id, if(count(probability) > 0, 'confidence', 'rule')
    from attribute_decisions
    group by run_id
"""


@dataclass(frozen=True)
class ScoreView:
    """A view of a task's scores, its column that counts items, and the figure that ranks runs."""

    name: str
    count: str
    figure: str


VIEWS = {
    "place": ScoreView("placement_scores", "items", "f1"),
    "discriminate": ScoreView("attribute_scores", "triples", "mean_f1"),
}


@dataclass
class Category:
    """`scores` has a row of the view by category for each run, by the run's id, the best first."""

    name: str
    size: int
    scores: dict[int, Row] = field(default_factory=dict)


@dataclass(frozen=True)
class Threshold:
    """The lowest threshold that reaches a precision, and the answers at or above it."""

    value: str
    right: int
    answers: int
    coverage: float
    takes_all: bool


@dataclass(frozen=True)
class Comparison:
    """Runs that were scored on the same file and key. Only such runs can be ranked together.

    `runs` have their scores, the best first. `curves` and `thresholds` are by run id.
    """

    view: ScoreView
    runs: list[Row]
    categories: list[Category]
    curves: dict[int, list[Row]]
    thresholds: dict[int, dict[float, Threshold | None]]


def compare(connection: DuckDBPyConnection, runs: Sequence[Row], task: str) -> list[Comparison]:
    """A comparison for each key that runs of the task were scored on."""
    measures = dict(Queries(connection).rows(MEASURES))
    runs_by_key = defaultdict(list)
    for run in runs:
        if run["task"] == task and run["key_hash"]:
            measure = measures.get(run["run_id"])
            runs_by_key[run["source"], run["key_hash"]].append(run | {"measure": measure})
    return [_comparison(connection, VIEWS[task], group) for group in runs_by_key.values()]


def _comparison(connection: DuckDBPyConnection, view: ScoreView, runs: list[Row]) -> Comparison:
    ranked = rows_of(connection, view.name, runs, f"{view.figure} desc, run_id")
    curves: dict[int, list[Row]] = {run["run_id"]: [] for run in ranked}
    for point in rows_of(connection, "precision_by_coverage", runs, "threshold desc"):
        curves[point["run_id"]].append(point)
    thresholds = {
        run_id: {wanted: _threshold(curve, wanted) for wanted in WANTED_PRECISIONS}
        for run_id, curve in curves.items()
    }
    return Comparison(view, ranked, _categories(connection, view, ranked), curves, thresholds)


def _categories(
    connection: DuckDBPyConnection, view: ScoreView, ranked: list[Row]
) -> list[Category]:
    """Every category, the largest first.

    Runs may have had different files of categories, so one name may stand for two sizes.
    """
    run_ids = [run["run_id"] for run in ranked]
    order = f"{view.count} desc, category, list_position({run_ids}, run_id)"
    categories: dict[tuple[str, int], Category] = {}
    for row in rows_of(connection, f"{view.name}_by_category", ranked, order):
        name, size = row["category"], row[view.count]
        category = categories.setdefault((name, size), Category(name, size))
        category.scores[row["run_id"]] = row
    return list(categories.values())


def _threshold(curve: list[Row], wanted: float) -> Threshold | None:
    """`curve` has a run's rows of precision_by_coverage, the highest threshold first."""
    reaching = [index for index, point in enumerate(curve) if point["precision_both"] >= wanted]
    if not reaching:
        return None
    point, *lower_points = curve[reaching[-1] :]
    next_lower = lower_points[0]["threshold"] if lower_points else float("-inf")
    return Threshold(
        value=_written(point["threshold"], next_lower),
        right=round(point["precision_both"] * point["answers"]),
        answers=point["answers"],
        coverage=point["coverage"],
        takes_all=not lower_points,
    )


def _written(threshold: float, next_lower: float) -> str:
    """The threshold in few digits, so rounded that it still selects exactly the same answers."""
    exact = Decimal(repr(threshold))
    roundings = (
        exact.quantize(Decimal(10) ** -decimals, ROUND_FLOOR)
        for decimals in count(THRESHOLD_DECIMALS)
    )
    shortest = next(rounded for rounded in roundings if float(rounded) > next_lower)
    return f"{shortest.normalize():f}"
