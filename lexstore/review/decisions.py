"""What a review sheet or a run asks for: which rows to accept, and where."""

from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError
from lexstore.review.columns import NUMBER, SYNSET_COLUMNS, parts_of
from lexstore.review.rows import Row
from lexstore.review.saved_answers import Cells, restored, saved_answers
from lexstore.tabular.reader import InputTable

DESCRIPTION = ("sense_id", "term", "definition", "synonyms", "example", "domain")
COPIED = ("run_id", "review_key", "sense_id", "term", "pos", "definition", "relation", "domain")


def decide(
    connection: DuckDBPyConnection, review: InputTable, min_confidence: float | None, all_rows: bool
) -> list[Row]:
    """The rows that are marked or corrected, and those unmarked ones that the caller asks for."""
    sheet = review.fields.to_pylist()
    _check_marks(review, sheet, min_confidence)
    answers = saved_answers(connection, sheet)
    has_row_numbers = any(map(_is_row_number, range(len(sheet)), sheet, answers))
    # In a list that the user wrote, rather than `place`, every row with a place counts as a yes.
    is_own_list = not review.given & {"accept", "run_id", "rank", "confidence"}
    senses = list(map(_sense, sheet))
    not_rejected = {senses[number] for number, cells in enumerate(sheet) if cells["accept"] != "no"}
    with_other_candidate = set()
    rows = []
    for number, saved in enumerate(answers):
        cells = restored(sheet[number], saved, review.given)
        row = _row(number, cells, saved, review.given)
        if has_row_numbers and NUMBER.fullmatch(row.sense_id or ""):
            row.own_id = None
        is_first = cells["rank"] in (None, 1)
        if cells["accept"] == "no":
            row.verdict = "no" if senses[number] in not_rejected else "no to all"
        elif cells["accept"] or row.is_corrected or (is_own_list and row.places):
            row.verdict = "yes"
            if not is_first:
                with_other_candidate.add(senses[number])
        elif not (is_first and _take_unmarked(row, cells, min_confidence, all_rows)):
            continue
        rows.append(row)
    return [
        row
        for row in rows
        if row.verdict != "unmarked" or senses[row.number] not in with_other_candidate
    ]


def _check_marks(review: InputTable, sheet: list[Cells], min_confidence: float | None) -> None:
    marks = [cells["accept"] for cells in sheet]
    if "x" in marks and "yes" in marks:
        raise review.error(
            marks.index("x"), "among rows marked yes, an x may mean yes or no. Write which."
        )
    for number, cells in enumerate(sheet):
        if cells["parent"] and cells["same_as"]:
            raise review.error(number, "both parent and same_as are filled in. Keep one of them.")
        # In a sheet from `place`, this no could reject either the system's answer or the whole row.
        if cells["accept"] == "no" and (cells["parent"] or cells["same_as"]) and cells["run_id"]:
            raise review.error(
                number,
                f"{cells['term']} is marked no and is also given a place. Write yes to accept it "
                "there, or clear the place to leave it out.",
            )
    if min_confidence is not None and {cells["confidence"] for cells in sheet} == {None}:
        raise LexstoreError(
            f"{review.name} has no confidences, as its system gives none. Give `all=True`, or "
            "place the senses again with the default system."
        )


def _is_row_number(number: int, cells: Cells, saved: Cells | None) -> bool:
    """Whether this row's id suggests that the sheet's ids are only row numbers.

    If the row comes from a run that this store lacks, any numeric id is taken for a row number.
    """
    if not (id := NUMBER.fullmatch(cells["sense_id"] or "")):
        return False
    if saved:
        return bool(int(id[1]) <= saved["item"] + 1)
    return int(id[1]) <= number + 1 or bool(cells["run_id"])


def _sense(cells: Cells) -> tuple[object, ...]:
    """A key that is equal for all the rows that offer candidates for the same sense."""
    text_key = (cells["review_key"] or "").split("-")[0]
    return cells["run_id"], cells["sense_id"], text_key or cells["term"]


def _row(number: int, cells: Cells, saved: Cells | None, given: frozenset[str]) -> Row:
    if cells["operation"] == "instance":
        cells = cells | {"operation": "attach", "relation": "instance_hypernym"}
    operation, places, is_corrected = _place(cells, saved, given)
    row = Row(
        **{name: cells[name] for name in COPIED},
        number=number,
        operation=operation,
        places=places,
        is_corrected=is_corrected,
        is_edited=saved is not None and any(cells[name] != saved[name] for name in DESCRIPTION),
        source_run=saved["run_id"] if saved else None,
        own_id=cells["sense_id"],
        synonyms=cells["synonyms"] or [],
        examples=parts_of(cells["example"], "[|]") if cells["example"] else [],
    )
    if is_corrected and saved and saved["is_pos_guessed"] and saved["pos"] == row.pos:
        row.pos, row.guessed_pos = None, row.pos
    return row


def _place(
    cells: Cells, saved: Cells | None, given: frozenset[str]
) -> tuple[str | None, list[str], bool]:
    """The operation, the cells that name its target, and whether a person chose these."""
    operation = cells["operation"]
    if cells["same_as"]:
        return "merge", [cells["same_as"]], True
    if cells["parent"]:
        # In a sheet from `place`, `operation` describes the system's answer and not this parent.
        is_answered = saved is not None or not given.isdisjoint(SYNSET_COLUMNS)
        return "attach" if is_answered else operation or "attach", [cells["parent"]], True
    written = {name: cells[name] for name in SYNSET_COLUMNS if cells[name]}
    if saved is None or not written:
        return operation, list(written.values()), False
    # If the synset was undone after the run, the saved answer has no name to compare with.
    is_gone = saved["synset"] is None and written.get("synset_id", "") == saved["synset_id"]
    edited = [text for name, text in written.items() if text != saved[name]]
    if edited and not is_gone:
        return operation or "attach", edited, True
    is_new_operation = operation not in (saved["operation"], None)
    is_new_relation = cells["relation"] not in (saved["relation"] or "hypernym", None)
    return operation, [saved["synset_id"]], is_new_operation or is_new_relation


def _take_unmarked(row: Row, cells: Cells, min_confidence: float | None, all_rows: bool) -> bool:
    """Whether to accept an unmarked row. Drops an unwanted place, and sets any `suggestion`."""

    def is_wanted(confidence: float | None) -> bool:
        if confidence is None or min_confidence is None:
            return all_rows
        return confidence >= min_confidence

    if not is_wanted(cells["confidence"]):
        row.places = []
    for column, operation in ("possible_duplicate", "merge"), ("suggested_parent", "attach"):
        confidence = cells[f"{column}_confidence"] or 0
        if cells[column] and confidence > 0.5 and (row.places or is_wanted(confidence)):
            row.suggestion = operation, cells[column]
            return True
    return bool(row.places)
