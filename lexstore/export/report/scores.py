"""The tables and charts of evaluated runs. Every figure comes from a view of the store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from lexstore.export.report.runs import Row, Run, query_rows, run_filter

CATEGORIES_CHARTED = 14
PRECISIONS = (0.95, 0.9, 0.8, 0.7)


@dataclass(frozen=True)
class Task:
    """`figures` gives a heading to each column of `view` that the system table shows."""

    title: str
    note: str
    view: str
    count: str
    main_figure: str
    figures: Mapping[str, str]
    precision_label: str
    list_id: str


TASKS = {
    "place": Task(
        "Placement scores",
        "As in SemEval-2016 Task 14: F1 is the harmonic mean of Wu & Palmer and recall.",
        "placement_scores",
        "items",
        "f1",
        {
            "f1": "F1",
            "wu_palmer": "Wu & Palmer",
            "lemma_match": "Lemma match",
            "recall": "Recall",
            "exact": "Right synset",
            "top_five": "In top five",
            "operation": "Right operation",
        },
        "Right synset first",
        "placements",
    ),
    "discriminate": Task(
        "Attribute scores",
        "As in SemEval-2018 Task 10: the score is the mean F1 of the yes and the no class.",
        "attribute_scores",
        "triples",
        "mean_f1",
        {
            "mean_f1": "Mean F1",
            "precision_positive": "Precision, yes",
            "recall_positive": "Recall, yes",
            "f1_positive": "F1, yes",
            "precision_negative": "Precision, no",
            "recall_negative": "Recall, no",
            "f1_negative": "F1, no",
        },
        "Right answer",
        "triples",
    ),
}


@dataclass(frozen=True)
class Evaluation:
    """`categories` maps a category and its size to each run's F1, the largest category first."""

    task: Task
    scores: dict[Run, Row]
    categories: dict[tuple[str, int], dict[Run, float]]
    thresholds: dict[Run, dict[float, Row | None]]
    category_chart: str
    coverage_chart: str


@dataclass(frozen=True)
class Sweep:
    run: Run
    points: list[Row]
    chart: str
    figures: Mapping[str, str]


def evaluations(connection: DuckDBPyConnection, runs: Sequence[Run]) -> list[Evaluation]:
    found = []
    for name, task in TASKS.items():
        candidates = {run.run_id: run for run in runs if run.task == name}
        query = (
            f"from {task.view} where {run_filter(runs)} order by {task.main_figure} desc, run_id"
        )
        if candidates and (rows := query_rows(connection, query)):
            scores = {candidates[row["run_id"]]: row for row in rows}
            found.append(_evaluation(connection, task, scores))
    return found


def sweep(connection: DuckDBPyConnection, run: Run) -> Sweep:
    from lexstore.export.report import charts

    points = query_rows(
        connection, f"from sweep_points where {run_filter([run])} order by gloss_size"
    )
    return Sweep(run, points, charts.sweep(points), charts.SWEEP_SCORES)


def _evaluation(connection: DuckDBPyConnection, task: Task, scores: dict[Run, Row]) -> Evaluation:
    from lexstore.export.report import charts

    categories = _categories(connection, task, list(scores))
    curves = {
        run: query_rows(
            connection, f"from precision_by_coverage where {run_filter([run])} order by coverage"
        )
        for run in scores
    }
    largest = dict(list(categories.items())[:CATEGORIES_CHARTED])
    return Evaluation(
        task,
        scores,
        categories,
        {run: _thresholds(curve) for run, curve in curves.items()},
        charts.by_category(largest, task.figures[task.main_figure]),
        charts.precision_by_coverage(curves, task.precision_label),
    )


def _categories(
    connection: DuckDBPyConnection, task: Task, runs: Sequence[Run]
) -> dict[tuple[str, int], dict[Run, float]]:
    by_id = {run.run_id: run for run in runs}
    rows = connection.execute(f"""
        select category, max({task.count}) as size, map(list(run_id), list({task.main_figure}))
        from {task.view}_by_category
        where {run_filter(runs)} and {task.main_figure} is not null
        group by category
        order by size desc, category
    """).fetchall()
    return {
        (category, size): {run: f1s[run_id] for run_id, run in by_id.items() if run_id in f1s}
        for category, size, f1s in rows
    }


def _thresholds(curve: Sequence[Row]) -> dict[float, Row | None]:
    """For each wanted precision, the point of greatest coverage that reaches it."""
    return {
        wanted: next((point for point in reversed(curve) if point["precision"] >= wanted), None)
        for wanted in PRECISIONS
    }
