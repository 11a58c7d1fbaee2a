"""The decisions in a review sheet, in a list of one's own, or in a run that is taken unread."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError
from lexstore.history.ids import PLAIN_NUMBER
from lexstore.ingest.taxonomies.concepts import Translation
from lexstore.ingest.taxonomies.languages import stored_language
from lexstore.ingest.taxonomies.translation_columns import with_text
from lexstore.review.columns import SCOPE_COLUMNS, SYNSET_COLUMNS, parts_of
from lexstore.review.decision import Decision, Place, RowKeys, Sense, Verdict
from lexstore.review.fields import check_columns, check_edited_copies
from lexstore.review.saved_answers import Cells, restored, saved_answers
from lexstore.review.translations import from_json, overridden, translations_of_rows
from lexstore.tabular.language_codes import ENGLISH
from lexstore.tabular.reader import InputTable

DESCRIPTION = ("sense_id", "term", "definition", "synonyms", "example", "domain")
MARKS_OF_PLACE = {"accept", "run_id", "rank", "confidence"}
HOMONYM = "new"
LEAST_SUGGESTION_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Unmarked:
    """Which rows to take although nobody marked them."""

    min_confidence: float | None = None
    all: bool = False

    def wants(self, confidence: float | None) -> bool:
        if confidence is None or self.min_confidence is None:
            return self.all
        return confidence >= self.min_confidence


@dataclass(frozen=True)
class SheetRow:
    """`saved` is the answer that the row was written from, if the store has it."""

    number: int
    cells: Cells
    saved: Cells | None
    columns: frozenset[str]
    """Those that the sheet has, or that the saved answer restores."""
    translation_cells: list[Translation]

    @property
    def saved_translations(self) -> list[Translation]:
        return from_json(self.saved["translations"]) if self.saved else []

    @property
    def translations(self) -> list[Translation]:
        return overridden(self.saved_translations, self.translation_cells)

    @property
    def is_reworded(self) -> bool:
        if self.saved is None:
            return False
        is_retranslated = set(with_text(self.translations)) != set(self.saved_translations)
        return is_retranslated or any(self.cells[name] != self.saved[name] for name in DESCRIPTION)

    @property
    def sense_key(self) -> tuple[object, ...]:
        """Equal for all the rows that offer candidates for the same sense."""
        text_key = (self.cells["review_key"] or "").split("-")[0]
        return self.cells["run_id"], self.cells["sense_id"], text_key or self.cells["term"]

    @property
    def is_first_candidate(self) -> bool:
        return self.cells["rank"] in (None, 1)


def read_decisions(
    connection: DuckDBPyConnection, sheet: InputTable, unmarked: Unmarked
) -> list[Decision]:
    """The rows that are marked or corrected, and those unmarked ones that the caller asks for."""
    check_columns(sheet, stored_language(connection) or ENGLISH)
    written = sheet.fields.to_pylist()
    _check_cells(sheet, written, unmarked)
    answers = saved_answers(connection, written)
    check_edited_copies(sheet, answers)
    translations = translations_of_rows(connection, sheet)
    rows = [
        SheetRow(
            number,
            restored(cells, saved, sheet.given),
            saved,
            sheet.given.union(saved or ()),
            translations[number],
        )
        for number, (cells, saved) in enumerate(zip(written, answers, strict=True))
    ]
    places = [_place(row) for row in rows]
    verdicts = _verdicts(sheet, rows, places)
    decisions = []
    for row, place, verdict in zip(rows, places, verdicts, strict=True):
        suggestion = None
        if verdict == "unmarked":
            place, suggestion = _unmarked_places(row, place, unmarked)
        if verdict and (verdict != "unmarked" or place or suggestion):
            decisions.append(_decision(sheet, row, verdict, place, suggestion))
    return decisions


def _check_cells(sheet: InputTable, written: list[Cells], unmarked: Unmarked) -> None:
    marks = [cells["accept"] for cells in written]
    if "x" in marks and "yes" in marks:
        raise sheet.error(
            marks.index("x"), "among rows marked yes, an x may mean yes or no. Write which."
        )
    for number, cells in enumerate(written):
        if fault := _contradiction(cells):
            raise sheet.error(number, fault)
    has_confidences = any(cells["confidence"] is not None for cells in written)
    if unmarked.min_confidence is not None and written and not has_confidences:
        raise LexstoreError(
            f"{sheet.name} has no confidences, as its system gives none. Give `all=True`, or "
            "place the senses again with the default system."
        )


def _contradiction(cells: Cells) -> str | None:
    if not cells["term"] and not _existing(cells):
        return "the term is missing. Fill it in, or remove the row."
    if cells["parent"] and cells["same_as"]:
        return "both parent and same_as are filled in. Keep one of them."
    # In a sheet from `place`, this no could reject either the system's answer or the whole row.
    if cells["accept"] == "no" and (cells["parent"] or cells["same_as"]) and cells["run_id"]:
        return (
            f"{cells['term']} is marked no and is also given a place. Write yes to accept it "
            "there, or clear the place to leave it out."
        )
    return None


def _verdicts(
    sheet: InputTable, rows: list[SheetRow], places: list[Place | None]
) -> list[Verdict | None]:
    """None is for a row that decides nothing: an unmarked candidate, unless it is the first."""
    # In a list that the user wrote, rather than `place`, every row with a place counts as a yes.
    is_own_list = sheet.given.isdisjoint(MARKS_OF_PLACE)

    def is_yes(row: SheetRow, place: Place | None) -> bool:
        if row.cells["accept"]:
            return bool(row.cells["accept"] != "no")
        return bool(_existing(row.cells) or (place and (place.is_chosen or is_own_list)))

    accepted = {
        row.sense_key for row, place in zip(rows, places, strict=True) if is_yes(row, place)
    }
    still_open = {row.sense_key for row in rows if row.cells["accept"] != "no"}

    def verdict(row: SheetRow, place: Place | None) -> Verdict | None:
        if row.cells["accept"] == "no":
            return "no" if row.sense_key in still_open else "no to all"
        if is_yes(row, place):
            return "yes"
        return "unmarked" if row.is_first_candidate and row.sense_key not in accepted else None

    return list(map(verdict, rows, places))


def _place(row: SheetRow) -> Place | None:
    cells, saved = row.cells, row.saved
    operation, relation = cells["operation"], cells["relation"]
    if operation == "instance":
        operation, relation = "attach", "instance_hypernym"
    elif relation is None and not row.columns.isdisjoint({"relation", "operation"}):
        relation = "hypernym"
    if cells["same_as"]:
        return Place("merge", (cells["same_as"],), is_chosen=True, is_typed=True)
    if cells["parent"]:
        # In a sheet from `place`, `operation` describes the system's answer and not this parent.
        if operation is None or not row.columns.isdisjoint(SYNSET_COLUMNS):
            operation = "attach"
        return Place(operation, (cells["parent"],), relation, is_chosen=True, is_typed=True)
    written = {name: cells[name] for name in SYNSET_COLUMNS if cells[name]}
    if not written or _existing(cells):
        return None
    if saved is None:
        return Place(operation, tuple(written.values()), relation)
    if edited := [text for name, text in written.items() if text != saved[name]]:
        return Place(operation or "attach", tuple(edited), relation, is_chosen=True, is_typed=True)
    is_new_operation = operation not in (saved["operation"], None)
    is_new_relation = cells["relation"] not in (saved["relation"] or "hypernym", None)
    is_chosen = is_new_operation or is_new_relation or cells["operation"] == "instance"
    return Place(operation, (saved["synset_id"],), relation, is_chosen)


def _unmarked_places(
    row: SheetRow, answer: Place | None, unmarked: Unmarked
) -> tuple[Place | None, Place | None]:
    """The row's own answer and its suggestion, each if it is to be taken."""
    cells = row.cells
    if row.saved and row.saved["is_decided_otherwise"]:
        return None, None
    if not unmarked.wants(cells["confidence"]):
        answer = None
    for column, operation in ("possible_duplicate", "merge"), ("suggested_parent", "attach"):
        confidence = cells[f"{column}_confidence"] or 0
        is_likely = cells[column] and confidence > LEAST_SUGGESTION_CONFIDENCE
        if is_likely and (answer or unmarked.wants(confidence)):
            return answer, Place(operation, (cells[column],), cells["relation"], is_typed=True)
    return answer, None


def _decision(
    sheet: InputTable,
    row: SheetRow,
    verdict: Verdict,
    place: Place | None,
    suggestion: Place | None,
) -> Decision:
    cells, saved = row.cells, row.saved
    return Decision(
        number=row.number,
        source=sheet.name,
        line=f"{sheet.unit} {sheet.lines[row.number]}",
        verdict=verdict,
        sense=_sense(row, is_corrected=bool(place and place.is_chosen)),
        place=place,
        keys=row_keys(cells, saved, has_ids="sense_id" in row.columns),
        existing=_existing(cells),
        is_obsolete=bool(cells["obsolete"]),
        is_homonym=bool(cells["existing"]) and not _existing(cells),
        is_reworded=row.is_reworded,
        suggestion=suggestion,
        creator=cells["creator"],
    )


def _existing(cells: Cells) -> str | None:
    name: str | None = cells["existing"]
    return None if name and name.lower() == HOMONYM else name


def _sense(row: SheetRow, is_corrected: bool) -> Sense:
    cells, saved = row.cells, row.saved

    def stated(column: str) -> str | None:
        return (cells[column] or "") if column in row.columns else None

    has_synonyms = not row.columns.isdisjoint(SCOPE_COLUMNS)
    synonyms = {w: scope for column, scope in SCOPE_COLUMNS.items() for w in cells[column] or ()}
    example = stated("example")
    is_guess = is_corrected and saved and saved["is_pos_guessed"] and saved["pos"] == cells["pos"]
    return Sense(
        term=cells["term"] or "",
        pos=None if is_guess else cells["pos"],
        guessed_pos=cells["pos"] if is_guess else None,
        definition=stated("definition"),
        synonyms=synonyms if has_synonyms else None,
        scope=cells["synonym_scope"],
        examples=None if example is None else parts_of(example, "[|]"),
        domain=stated("domain"),
        source=stated("source"),
        translations=row.translations,
    )


def row_keys(cells: Cells, saved: Cells | None, has_ids: bool) -> RowKeys:
    """A number that only counts the rows of a run is no id of the user's."""
    sense_id, run_id = cells["sense_id"], cells["run_id"]
    is_number = bool(PLAIN_NUMBER.fullmatch(sense_id or ""))
    is_row_number = is_number and (saved["has_row_numbers"] if saved else bool(run_id))
    return RowKeys(
        sense_id=sense_id,
        own_id=(sense_id or "") if has_ids and not is_row_number else None,
        review_key=cells["review_key"],
        run_id=int(run_id) if run_id and 0 < run_id < 2**31 else None,
        item=saved["item"] if saved else None,
    )
