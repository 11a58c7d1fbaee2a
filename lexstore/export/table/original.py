"""The table that a store was made from: read again, and written again with an edited sheet."""

import json
import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.export.lines import EditedLines
from lexstore.export.table.sheet import Row, Sheet
from lexstore.export.table.text_files import as_csv, edit_delimited, edit_path_list
from lexstore.export.table.workbooks import as_workbook, edited_workbook
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.languages import LanguageChoice, stored_language
from lexstore.ingest.taxonomies.load import read_taxonomy
from lexstore.ingest.taxonomies.tables import TreeTable, read_tree
from lexstore.progress import logger
from lexstore.tabular.names import split_sheet

SOURCE = "select file_name, content, chosen_columns from taxonomy_source where file_name <> ''"
TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".md")


@dataclass(frozen=True)
class OriginalTable:
    name: str
    """With #SHEET, if the user chose one."""
    content: bytes
    columns: dict[str, str]
    language: LanguageChoice

    @classmethod
    def of(cls, connection: DuckDBPyConnection) -> "OriginalTable | None":
        """None if the hierarchy came in another format, or before stores kept their tables."""
        found = first_row(connection, SOURCE)
        if found is None:
            return None
        name, content, columns = found
        language = LanguageChoice(stored=stored_language(connection))
        return cls(name, content, json.loads(columns), language)

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith(b"PK\x03\x04")

    @property
    def suffix(self) -> str:
        """That of the export, if it is written as the table came."""
        if self.is_workbook:
            return ".xlsx"
        suffix = PurePath(self.name.lower().removesuffix(".gz")).suffix
        return suffix if suffix in TEXT_SUFFIXES else ".csv"

    @cached_property
    def tree(self) -> TreeTable:
        with _saved(self.name, self.content) as path:
            return read_tree(path, self.columns, self.language)

    def can_keep_its_form(self, suffix: str) -> bool:
        """A table that came as JSON or Parquet has no form that a person laid out."""
        is_text = self.tree.grid.unit == "line" and not self.tree.grid.structured
        return suffix == self.suffix and (self.is_workbook or is_text)

    def sheet(self) -> Sheet:
        sheet = Sheet.of(self.tree)
        if self.tree.is_path_list and not sheet.column("id"):
            del sheet.places["id"]
        return sheet

    def written(self, sheet: Sheet, suffix: str) -> bytes:
        tree = self.tree
        keeps_its_form = self.can_keep_its_form(suffix)
        if keeps_its_form and self.is_workbook:
            return edited_workbook(self.content, sheet, split_sheet(tree.grid.name)[1])
        if keeps_its_form and not (tree.is_path_list and sheet.added_columns):
            file, lines = EditedLines(self.name, self.content), tree.grid.lines.tolist()
            if tree.is_path_list:
                edit_path_list(file, sheet, lines)
            else:
                edit_delimited(file, sheet, lines, tree.grid.delimiter)
            return file.to_bytes()
        if tree.is_path_list:
            sheet = self._list_as_table(sheet)
        while not any(sheet.rows[-1].cells):
            sheet.rows.pop()
        return as_workbook(sheet) if suffix == ".xlsx" else as_csv(sheet)

    def read_back(self, content: bytes, sheet: Sheet, suffix: str) -> dict[str, Concept]:
        """The concepts that `ingest` would find in an export."""
        title = split_sheet(self.name)[1] if self.can_keep_its_form(suffix) else None
        name = f"export{suffix}" + (f"#{title}" if title else "")
        columns = {
            key: name for key, name in self.columns.items() if key not in sheet.added_columns
        }
        with _saved(name, content) as path:
            release = read_taxonomy(path, columns, self.language)
        return {concept.id: concept for concept in release.concepts}

    def _list_as_table(self, sheet: Sheet) -> Sheet:
        """The list's comments go above the header, and its column of ids only if it is used."""
        skipped = [row.line for row in sheet.rows if row.line and not row.concept_id]
        lines = [] if self.is_workbook else EditedLines(self.name, self.content).lines
        comments = [Row([lines[line - 1]]) for line in skipped if lines and lines[line - 1].strip()]
        rows = [row for row in sheet.rows if row.concept_id or row is sheet.header]
        start = 0 if sheet.places.get("id") == 0 else 1
        rows = [Row(row.cells[start:]) for row in rows]
        return Sheet([*comments, *rows], rows[0], {}, sheet.width - start)


@contextmanager
def _saved(name: str, content: bytes) -> Iterator[Path]:
    """A file for the readers, whose warnings the user had when the table was ingested."""

    def hide(record: logging.LogRecord) -> bool:
        return False

    with tempfile.TemporaryDirectory(prefix="lexstore-") as folder:
        Path(folder, split_sheet(name)[0]).write_bytes(content)
        logger.addFilter(hide)
        try:
            yield Path(folder, name)
        finally:
            logger.removeFilter(hide)
