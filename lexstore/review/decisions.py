"""What a review sheet or a run asks for: which rows to accept, and where."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError
from lexstore.review.marks import REVIEW
from lexstore.review.proposals import Proposals, Row, is_kept
from lexstore.tabular.reader import InputTable

Verdict: TypeAlias = Literal["yes", "default", "no", "nowhere"]
"""'default' takes a row that nobody marked. 'nowhere' is a no to every row of a sense."""

SYNSET_COLUMNS = ("synset_id", "synset")


class Place(NamedTuple):
    operation: str | None
    targets: tuple[str, ...]
    """The ways in which a row names its one target."""
    is_corrected: bool


class Decision(NamedTuple):
    row: int
    verdict: Verdict
    place: Place
    run_id: int | None
    sense_id: str | None
    term: str
    pos: str | None
    definition: str | None


def run_as_review(connection: DuckDBPyConnection, run_id: int) -> InputTable:
    """A run's best answers, as the sheet that nobody has marked."""
    if not connection.execute("from runs where run_id = ? and task = 'place'", [run_id]).fetchall():
        raise LexstoreError(f"There is no run {run_id} of place. `lexstore runs` lists them.")
    rows = connection.sql(
        "from placements where run_id = ? and rank = 1 order by item", params=[run_id]
    ).to_arrow_table()
    names = [field.name for field in REVIEW.fields]
    given = frozenset(rows.column_names).intersection(names)
    fields = pa.table(
        {name: rows[name] if name in given else pa.nulls(len(rows)) for name in names}
    )
    lines = np.asarray(rows["item"], dtype=np.int64) + 1
    return InputTable(f"run {run_id}", fields, pa.table({}), given, lines, "row")


def decide(
    connection: DuckDBPyConnection, review: InputTable, min_confidence: float | None, all_rows: bool
) -> list[Decision]:
    """The rows that are marked or corrected, and those unmarked ones that the caller asks for."""
    rows = review.fields.to_pylist()
    _check_verdicts(review, rows, min_confidence)
    proposals = Proposals(connection, {row["run_id"] for row in rows} - {None})
    # A list of senses and their places that is all a person's own work needs no marks.
    is_own_list = not review.given & {"accept", "run_id", "rank", "confidence"}
    still_open = {_sense(row) for row in rows if row["accept"] != "no"}
    decisions = []
    for number, written in enumerate(rows):
        saved = proposals.behind(written)
        row = written if saved is None else _restored(written, saved, review.given)
        place = _place(row, saved, review.given)
        verdict: Verdict
        if row["accept"] == "no":
            verdict = "no" if _sense(written) in still_open else "nowhere"
        elif row["accept"] or place.is_corrected or (is_own_list and place.targets):
            verdict = "yes"
        elif (
            place.targets
            and row["rank"] in (None, 1)
            and (all_rows or _reaches(row, min_confidence))
        ):
            verdict = "default"
        else:
            continue
        run_id = None if saved is None else saved["run_id"]
        sense = row["sense_id"], row["term"], row["pos"], row["definition"]
        decisions.append(Decision(number, verdict, place, run_id, *sense))
    return decisions


def _check_verdicts(review: InputTable, rows: Sequence[Row], min_confidence: float | None) -> None:
    verdicts = [row["accept"] for row in rows]
    if "x" in verdicts and "yes" in verdicts:
        raise review.error(
            verdicts.index("x"), "among rows marked yes, an x may mean yes or no. Write which."
        )
    for number, row in enumerate(rows):
        if row["parent"] and row["same_as"]:
            raise review.error(number, "both parent and same_as are filled in. Keep one of them.")
        # Beside a system's answer, the no may be meant for that answer or for the whole row.
        if row["accept"] == "no" and (row["parent"] or row["same_as"]) and row["run_id"]:
            raise review.error(
                number,
                f"{row['term']} is marked no and is also given a place. Write yes to accept it "
                "there, or clear the place to leave it out.",
            )
    if min_confidence is not None and rows and all(row["confidence"] is None for row in rows):
        raise LexstoreError(
            f"{review.name} has no confidences, as its system gives none. Use --all, or place "
            "the senses again with the default system."
        )


def _sense(row: Row) -> tuple[object, ...]:
    return row["run_id"], row["sense_id"], row["term"]


def _reaches(row: Row, min_confidence: float | None) -> bool:
    return None not in (min_confidence, row["confidence"]) and row["confidence"] >= min_confidence


def _restored(row: Row, saved: Row, given: frozenset[str]) -> Row:
    """The row with the columns that were deleted, and the cells that a spreadsheet converted."""
    deleted = [name for name in saved if name not in given]
    kept = [name for name in ("sense_id", "term", "definition") if is_kept(row, saved, name)]
    return row | {name: saved[name] for name in deleted + kept}


def _place(row: Row, saved: Row | None, given: frozenset[str]) -> Place:
    if row["same_as"]:
        return Place("merge", (row["same_as"],), is_corrected=True)
    if row["parent"]:
        # Beside a system's answer, the column `operation` belongs to that answer.
        is_answered = saved is not None or not given.isdisjoint(SYNSET_COLUMNS)
        operation = "attach" if is_answered else row["operation"] or "attach"
        return Place(operation, (row["parent"],), is_corrected=True)
    written = {name: row[name] for name in SYNSET_COLUMNS if row[name]}
    if saved is None or not written:
        return Place(row["operation"], tuple(written.values()), is_corrected=False)
    # A synset that has been undone since the run has lost its name there, which is no edit.
    is_gone = saved["synset"] is None and written.get("synset_id", "") == saved["synset_id"]
    edited = tuple(text for name, text in written.items() if text != saved[name])
    if edited and not is_gone:
        return Place(row["operation"] or "attach", edited, is_corrected=True)
    return Place(
        row["operation"], (saved["synset_id"],), row["operation"] not in (saved["operation"], None)
    )
