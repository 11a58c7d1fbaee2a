"""What a review sheet or a run asks for: which rows to accept, and where."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError
from lexstore.review.saved_answers import Cells, is_unedited, saved_answers
from lexstore.tabular.reader import InputTable

SYNSET_COLUMNS = ("synset_id", "synset")
DESCRIPTION = ("sense_id", "term", "definition", "synonyms", "example", "domain")
# The senses of a numbered entry 7 are 7_1, 7_2 and so on.
NUMBER = re.compile(r"([0-9]{1,18})(_[0-9_]*)?")


class Place(NamedTuple):
    operation: str | None
    targets: tuple[str, ...]
    """The cells that name the target, such as its id and its name. They must agree."""
    is_corrected: bool
    likelier: "Place | None" = None
    """Another row of the sheet, which is to be the target if it is accepted too."""
    is_row: bool = False
    """Whether this is such a suggestion."""


class ReviewedRow(NamedTuple):
    number: int
    verdict: Literal["yes", "unmarked", "no", "no to all"]
    """An unmarked row is taken because the caller asks. 'no to all' rejects every candidate."""
    place: Place
    is_saved: bool
    """Whether this store's run of that number gave the row."""
    is_edited: bool
    """Whether a cell that describes the sense differs from that run's."""
    own_id: str | None
    """The `sense_id`, unless that only counts rows."""
    guessed_pos: str | None
    """What `place` guessed, in a corrected row. Its `pos` is then left to the new place."""
    run_id: int | None
    review_key: str | None
    sense_id: str | None
    term: str
    pos: str | None
    definition: str | None
    relation: str | None
    synonyms: list[str] | None
    example: str | None
    domain: str | None

    @property
    def is_taken(self) -> bool:
        return self.verdict in ("yes", "unmarked")


def decide(
    connection: DuckDBPyConnection, review: InputTable, min_confidence: float | None, all_rows: bool
) -> list[ReviewedRow]:
    """The rows that are marked or corrected, and those unmarked ones that the caller asks for."""
    rows = review.fields.to_pylist()
    _check_verdicts(review, rows, min_confidence)
    # A list of senses and their places that is all a person's own work needs no marks.
    is_own_list = not review.given & {"accept", "run_id", "rank", "confidence"}
    not_rejected = {_sense(row) for row in rows if row["accept"] != "no"}
    with_other_candidate = set()
    decided = []
    answers = saved_answers(connection, rows)
    has_row_numbers = _has_row_numbers(rows, answers)
    for number, saved in enumerate(answers):
        sense = _sense(rows[number])
        row = _restored(rows[number], saved, review.given) if saved else rows[number]
        place = _place(row, saved, review.given)
        is_first = row["rank"] in (None, 1)
        if row["accept"] == "no":
            verdict = "no" if sense in not_rejected else "no to all"
        elif row["accept"] or place.is_corrected or (is_own_list and place.targets):
            verdict = "yes"
            if not is_first:
                with_other_candidate.add(sense)
        elif is_first and (unmarked := _unmarked_place(row, place, min_confidence, all_rows)):
            verdict, place = "unmarked", unmarked
        else:
            continue
        is_counted = has_row_numbers and NUMBER.fullmatch(row["sense_id"] or "")
        is_guess = saved and saved["is_pos_guessed"] and saved["pos"] == row["pos"]
        cells = row | {
            "number": number,
            "verdict": verdict,
            "place": place,
            "is_saved": saved is not None,
            "is_edited": saved is not None and any(row[n] != saved[n] for n in DESCRIPTION),
            "own_id": None if is_counted else row["sense_id"],
            "guessed_pos": None,
        }
        if is_guess and place.is_corrected:
            cells |= {"pos": None, "guessed_pos": row["pos"]}
        decided.append(ReviewedRow._make(cells[name] for name in ReviewedRow._fields))
    return [
        row
        for row in decided
        if row.verdict != "unmarked" or _sense(rows[row.number]) not in with_other_candidate
    ]


def _check_verdicts(
    review: InputTable, rows: Sequence[Cells], min_confidence: float | None
) -> None:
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
            f"{review.name} has no confidences, as its system gives none. Give `all=True`, or "
            "place the senses again with the default system."
        )


def _has_row_numbers(rows: Sequence[Cells], answers: Sequence[Cells | None]) -> bool:
    """Whether ids that are numbers count the rows. Without its run, a sheet's are taken to."""
    for number, (row, saved) in enumerate(zip(rows, answers, strict=True)):
        if id := NUMBER.fullmatch(row["sense_id"] or ""):
            place = saved["item"] if saved else number
            if int(id[1]) <= place + 1 or (row["run_id"] and not saved):
                return True
    return False


def _sense(row: Cells) -> tuple[object, ...]:
    """What the rows for one sense's candidates have in common."""
    return row["run_id"], row["sense_id"], (row["review_key"] or "").split("-")[0] or row["term"]


def _unmarked_place(
    row: Cells, own: Place, min_confidence: float | None, all_rows: bool
) -> Place | None:
    """Where a row that nobody marked may go, if the caller takes it at all."""

    def is_wanted(confidence: float | None) -> bool:
        if confidence is None or min_confidence is None:
            return all_rows
        return confidence >= min_confidence

    is_own_wanted = bool(own.targets) and is_wanted(row["confidence"])
    for column, operation in ("possible_duplicate", "merge"), ("suggested_parent", "attach"):
        confidence = row[f"{column}_confidence"] or 0
        if row[column] and confidence > 0.5 and (is_own_wanted or is_wanted(confidence)):
            likelier = Place(operation, (row[column],), is_corrected=False, is_row=True)
            return own._replace(targets=own.targets if is_own_wanted else (), likelier=likelier)
    return own if is_own_wanted else None


def _restored(row: Cells, saved: Cells, given: frozenset[str]) -> Cells:
    """The row with the columns that were deleted, and the cells that a spreadsheet converted."""
    deleted = [name for name in saved if name not in given]
    kept = [name for name in ("sense_id", "term", "definition") if is_unedited(row, saved, name)]
    return row | {name: saved[name] for name in deleted + kept}


def _place(row: Cells, saved: Cells | None, given: frozenset[str]) -> Place:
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
    # If the synset was undone after the run, the saved answer has no name to compare with.
    is_gone = saved["synset"] is None and written.get("synset_id", "") == saved["synset_id"]
    edited = tuple(text for name, text in written.items() if text != saved[name])
    if edited and not is_gone:
        return Place(row["operation"] or "attach", edited, is_corrected=True)
    is_corrected = row["operation"] not in (saved["operation"], None) or (
        row["relation"] not in (saved["relation"] or "hypernym", None)
    )
    return Place(row["operation"], (saved["synset_id"],), is_corrected)
