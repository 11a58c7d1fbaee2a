"""Putting the page together."""

from collections.abc import Sequence
from pathlib import Path, PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.export.report import answers, scores
from lexstore.export.report.runs import choose_runs
from lexstore.tabular.files import check_target, replacing
from lexstore.version import VERSION

SUFFIXES = (".html", ".htm")

_templates = Environment(
    loader=PackageLoader("lexstore.export.report", "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "score": lambda score: "" if score is None else f"{score:.3f}",
    "percent": "{:.0%}".format,
    "number": "{:,}".format,
    "file_name": lambda source: PurePath(source).name or source,
}


def write_report(db: Database, output: Path, run_ids: Sequence[int]) -> list[int]:
    if output.suffix.lower() not in SUFFIXES:
        raise LexstoreError(f"A report is an HTML page, so {output} should end in .html.")
    check_target(output)
    connection = db.read()
    runs = choose_runs(connection, run_ids)
    ((wordnet,),) = connection.execute("select name || ' ' || version from wordnet").fetchall()
    placements = answers.answers_by_run(connection, answers.SENSES, runs)
    page = _templates.get_template("page.html").render(
        runs=runs,
        evaluations=scores.evaluations(connection, runs),
        sweeps=[scores.sweep(connection, run) for run in runs if run.task == "sweep"],
        placements=placements,
        synsets=placements and answers.synsets_of(connection, runs),
        triples=answers.answers_by_run(connection, answers.TRIPLES, runs),
        wordnet=wordnet,
        version=VERSION,
    )
    with replacing(output) as draft:
        draft.write_text(page, "utf-8")
    return [run.run_id for run in runs]
