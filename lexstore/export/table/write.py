"""Writing a table: the ingested one with the changes, or a new one for any other hierarchy."""

import re
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError
from lexstore.export.concepts import all_concepts, source_of
from lexstore.export.table.by_parents import update_parents
from lexstore.export.table.by_paths import update_paths
from lexstore.export.table.descriptions import update_descriptions
from lexstore.export.table.edits import Edits, shape
from lexstore.export.table.original import OriginalTable
from lexstore.export.table.sheet import Sheet
from lexstore.export.table.text_files import as_csv
from lexstore.export.table.translations import update_translations
from lexstore.export.table.workbooks import as_workbook
from lexstore.history.differences import Difference, differences
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.progress import warn

# The field of each column of a new table, and its header.
NEW_COLUMNS = {name: name for name in ("id", "term", "definition")}
NEW_COLUMNS |= {"parent": "parents", "synonyms": "synonyms"}


class Addition(IntEnum):
    """What a table gains if it would otherwise be misread, as where two concepts share a label."""

    NOTHING = 0
    IDS = 1
    IDS_AND_PARENTS = 2


def table_suffix(connection: DuckDBPyConnection, format: str | None) -> str:
    if format in ("csv", "xlsx"):
        return f".{format}"
    original = OriginalTable.of(connection)
    return original.suffix if original else ".csv"


def write_table(connection: DuckDBPyConnection, path: Path, suffix: str) -> None:
    original, changes = OriginalTable.of(connection), differences(connection)
    if original is None:
        path.write_bytes(_new_table(connection, suffix))
    elif not changes and original.can_keep_its_form(suffix):
        path.write_bytes(original.content)
    else:
        path.write_bytes(_edited_table(original, Edits(all_concepts(connection), changes), suffix))


def _new_table(connection: DuckDBPyConnection, suffix: str) -> bytes:
    if source_of(connection).format == "table":
        warn(
            "An earlier version ingested this table and did not keep it, so the export has neither "
            "its layout nor its other columns. Ingest the file again to get them."
        )
    concepts = all_concepts(connection)
    sheet = Sheet.with_columns(NEW_COLUMNS)
    edits = Edits(concepts, [Difference(None, concept) for concept in concepts.values()])
    _edit(sheet, edits, has_parents=True, addition=Addition.NOTHING)
    _warn_of_what_is_not_held(concepts.values())
    return as_workbook(sheet) if suffix == ".xlsx" else as_csv(sheet)


def _edited_table(original: OriginalTable, edits: Edits, suffix: str) -> bytes:
    """Add as little as makes the table read back as the store."""
    wanted = shape(edits.concepts)
    for addition in Addition:
        sheet = original.sheet()
        _edit(sheet, edits, original.tree.has_parents, addition)
        content = original.written(sheet, suffix)
        with suppress(LexstoreError):
            if shape(original.read_back(content, sheet, suffix)) == wanted:
                _warn_of_other_changes(original, sheet, suffix)
                _warn_of_what_is_not_held(after for _, after in edits.differences)
                return content
    raise LexstoreError(
        f"Nothing was written: with the changes, {original.name} would not read back as the store. "
        "Export another format, as with `only='skos'`."
    )


def _edit(sheet: Sheet, edits: Edits, has_parents: bool, addition: Addition) -> None:
    if addition >= Addition.IDS and "id" not in sheet.places:
        sheet.add_column("id", "id")
    if has_parents:
        update_parents(sheet, edits)
    else:
        update_paths(sheet, edits, spells_out=addition >= Addition.IDS)
    for row in sheet.data:
        if "id" in sheet.places and (row.line is None or addition >= Addition.IDS):
            sheet.set(row, "id", row.concept_id)
        if addition == Addition.IDS_AND_PARENTS and not has_parents:
            sheet.set(row, "term", edits.concepts[row.concept_id].label)
            sheet.set(row, "parent_id", "".join(row.steps[-2:-1]))
    update_descriptions(sheet, edits)
    update_translations(sheet, edits)


def _warn_of_other_changes(original: OriginalTable, sheet: Sheet, suffix: str) -> None:
    if titles := ", ".join(sheet.added_columns.values()):
        warn(f"To hold the changes, the export has columns that {original.name} lacks: {titles}.")
    if lines := sorted(row.line or 0 for row in sheet.lost_rows):
        warn(
            f"{original.name}, {original.tree.grid.unit} {lines[0]}: the concept no longer has "
            f"this place. Such rows ({len(lines):,} in all) are left out, with their other columns."
        )
    if original.is_workbook and suffix == ".xlsx":
        warn(f"The export has the values of {original.name}, but not its formats or formulas.")


def _warn_of_what_is_not_held(concepts: Iterable[Concept]) -> None:
    instances, marked = [], []
    for concept in concepts:
        if any(parent.is_instance for parent in concept.parents):
            instances.append(concept.label)
        marked += [word for word in concept.synonyms if re.search("[;|]", word)]
    if instances:
        warn(
            f"A table does not tell instances from kinds, so {instances[0]} has a plain parent. "
            f"So have all instances ({len(instances):,})."
        )
    if marked:
        warn(
            f"A table separates synonyms with ; and |, so {marked[0]!r} will read as several. "
            f"So will all such synonyms ({len(marked):,})."
        )
