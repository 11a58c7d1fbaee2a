"""Putting the page together."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.export.report import charts
from lexstore.export.report.answers import SENSES, SYNSETS_OF_RUNS, TRIPLES, query_json
from lexstore.export.report.comparisons import VIEWS, compare
from lexstore.export.report.runs import choose_runs, rows_of
from lexstore.tabular.files import check_target, replacing
from lexstore.version import VERSION

templates = Environment(
    loader=PackageLoader("lexstore.export.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= {
    "score": lambda score: "" if score is None else f"{score:.3f}",
    "percent": "{:.0%}".format,
    "number": "{:,}".format,
    "file_name": lambda source: PurePath(source).name or source,
}


def write_report(db: Database, output: Path, run_ids: Sequence[int]) -> list[int]:
    if output.suffix.lower() not in (".html", ".htm"):
        raise LexstoreError(f"A report is an HTML page, so {output} should end in .html.")
    check_target(output)
    connection = db.read()
    runs = choose_runs(connection, run_ids)
    shown = [run["run_id"] for run in runs]
    for run in runs:
        query = TRIPLES if run["task"] == "discriminate" else SENSES
        run["rows_json"] = query_json(connection, query, run_id=run["run_id"])
    comparisons = {task: compare(connection, runs, task) for task in VIEWS}
    ((wordnet,),) = connection.execute("select name || ' ' || version from wordnet").fetchall()
    page = templates.get_template("report.html").render(
        runs=runs,
        synsets=partial(query_json, connection, SYNSETS_OF_RUNS, run_ids=shown),
        rows_of=partial(rows_of, connection),
        comparisons=comparisons,
        charts=charts,
        wordnet=wordnet,
        version=VERSION,
    )
    with replacing(output) as draft:
        draft.write_text(page, "utf-8")
    return shown
