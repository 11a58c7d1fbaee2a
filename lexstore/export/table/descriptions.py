"""Editing a concept's texts in a table, and whether it is obsolete."""

from collections.abc import Callable, Mapping
from statistics import mode

from lexstore.export.table.edits import Edits
from lexstore.export.table.sheet import LIST_SEPARATOR, Row, Sheet
from lexstore.history.editor import synonyms_of
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.tables import EXAMPLE_SEPARATOR, SYNONYM_FIELDS
from lexstore.tabular import values
from lexstore.tabular.reader import LIST_COMMA

OPPOSITES = {"false": "true", "False": "True", "FALSE": "TRUE", "no": "yes", "No": "Yes", "0": "1"}
OPPOSITES |= {yes: no for no, yes in OPPOSITES.items()}
# The columns that can say that a concept is obsolete, and how each does in a table with no example.
DEFAULT_MARKS = {"obsolete": "true", "status": "deprecated", "active": "false"}


def update_descriptions(sheet: Sheet, edits: Edits) -> None:
    rows = sheet.by_concept()
    for before, after in edits.differences:
        before = before or Concept()
        if after.definition != before.definition:
            sheet.set_once(rows[after.id], "definition", after.definition)
        if after.examples != before.examples:
            sheet.set_once(rows[after.id], "examples", EXAMPLE_SEPARATOR.join(after.examples))
    for scope in SYNONYM_FIELDS:
        _update_synonyms(sheet, edits, rows, scope)
    _mark_obsolete(sheet, edits, rows)


def _update_synonyms(sheet: Sheet, edits: Edits, rows: Mapping[str, list[Row]], scope: str) -> None:
    """Commas separate synonyms only in a column where no cell has a semicolon or a bar."""
    name = SYNONYM_FIELDS[scope]

    def synonyms(concept: Concept | None) -> list[str]:
        scopes = synonyms_of(concept) if concept else {}
        return [word for word in scopes if scopes[word] == scope]

    # A cell may repeat the label, which would become a synonym under a new label.
    changed = [
        after.id
        for before, after in edits.differences
        if synonyms(before) != synonyms(after)
        or (
            before
            and before.label != after.label
            and _mentions(sheet, rows[after.id], name, before)
        )
    ]
    if not changed:
        return
    separator = _separator(sheet, name)
    has_commas = {id for id in rows if any(map(LIST_COMMA.search, synonyms(edits.concepts[id])))}
    lists = {id for id in rows if synonyms(edits.concepts[id])[1:]}
    if separator == ", " and has_commas:
        separator, changed = "; ", [*changed, *lists]
    for id in changed:
        sheet.set_once(rows[id], name, separator.join(synonyms(edits.concepts[id])))
    if has_commas and not any(map(LIST_SEPARATOR.search, sheet.column(name))):
        row = next(row for row in rows[min(has_commas)] if sheet.get(row, name))
        sheet.set(row, name, f"{sheet.get(row, name)};")


def _mentions(sheet: Sheet, rows: list[Row], name: str, concept: Concept) -> bool:
    cells = (sheet.get(row, name) for row in rows)
    return any(concept.label in (cell, *values.word_list(cell)) for cell in cells)


def _separator(sheet: Sheet, name: str) -> str:
    cells = sheet.column(name)
    if marks := LIST_SEPARATOR.findall("\n".join(cells)):
        return str(mode(marks))
    return ", " if any(map(LIST_COMMA.search, cells)) else "; "


def _mark_obsolete(sheet: Sheet, edits: Edits, rows: Mapping[str, list[Row]]) -> None:
    """An obsolete concept keeps its row, and with it the values of the user's other columns."""
    release = edits.release.concepts
    name = next((name for name in DEFAULT_MARKS if name in sheet.places), "obsolete")

    def usual_mark(condition: Callable[[Concept], bool]) -> str:
        own = [row for row in sheet.data if row.concept_id in release and row.line]
        marks = [sheet.get(row, name) for row in own if condition(release[row.concept_id])]
        return mode(marks or [""])

    # A status also says how far a term has come, which is for the editor to state.
    live_mark = "" if name == "status" else usual_mark(lambda concept: not concept.is_obsolete)
    default = OPPOSITES.get(live_mark, DEFAULT_MARKS[name])
    obsolete_mark = usual_mark(lambda concept: concept.is_obsolete) or default
    for before, after in edits.differences:
        if before is None or after.is_obsolete:
            for row in rows[after.id]:
                sheet.set(row, name, obsolete_mark if after.is_obsolete else live_mark)
    for id, concept in edits.concepts.items():
        if concept.is_obsolete and not edits.with_new_paths.isdisjoint([id, *concept.replaced_by]):
            heirs = (_heir(sheet, edits, rows, heir) for heir in concept.replaced_by)
            sheet.set_once(rows[id], "replaced_by", "; ".join(heirs))


def _heir(sheet: Sheet, edits: Edits, rows: Mapping[str, list[Row]], id: str) -> str:
    has_id = any(sheet.get(row, "id") for row in rows.get(id, ()))
    return id if has_id or id not in edits.concepts else edits.concepts[id].label
