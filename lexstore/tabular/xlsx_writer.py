"""Rows as an xlsx workbook, in which text is always text and never a formula, number or link."""

import datetime
import decimal
import math
from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO

import xlsxwriter

from lexstore.errors import LexstoreError
from lexstore.tabular.cells import as_text
from lexstore.tabular.rows import Tabular, blocks

MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
MAX_EXACT_INTEGER = 10**15
ROWS_SAMPLED_FOR_WIDTH = 200
COLUMN_WIDTHS = range(10, 61)
OTHER_FORMATS = "Choose another --format, such as csv or parquet."


def write_workbook(table: Tabular, file: BinaryIO, choices: Mapping[str, Sequence[str]]) -> None:
    """`choices` gives some columns a drop-down list of values."""
    names = table.column_names
    if len(table) >= MAX_SHEET_ROWS or len(names) > MAX_SHEET_COLUMNS:
        raise LexstoreError(
            f"{len(table):,} rows of {len(names):,} columns do not fit on a sheet. {OTHER_FORMATS}"
        )
    with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        sheet = _Sheet(book)
        sheet.start(names, next(blocks(table), [[] for _ in names]))
        for column, name in enumerate(names):
            if name in choices and len(table):
                sheet.offer(column, choices[name], len(table))
        records = (record for block in blocks(table) for record in zip(*block, strict=True))
        for row, record in enumerate(records, start=1):
            for column, value in enumerate(record):
                if value is not None:
                    sheet.write(row, column, value)
        sheet.add_filters(len(table), len(names))


class _Sheet:
    def __init__(self, book: Any) -> None:
        self._cells = book.add_worksheet("lexstore")
        self._bold = book.add_format({"bold": True, "bottom": 1})
        self._text = book.add_format({"num_format": "@"})
        self._date = book.add_format({"num_format": "yyyy-mm-dd"})
        self._moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})

    def start(self, names: Sequence[str], first_block: Sequence[Sequence[Any]]) -> None:
        """Columns of text are marked as such, so that what people type into them stays as typed."""
        for column, (name, values) in enumerate(zip(names, first_block, strict=True)):
            sample = values[:ROWS_SAMPLED_FOR_WIDTH]
            longest = max(len(as_text(value)) for value in [name + "  ", *sample]) + 2
            width = min(max(longest, COLUMN_WIDTHS[0]), COLUMN_WIDTHS[-1])
            textual = all(value is None or isinstance(value, str) for value in sample)
            self._cells.set_column(column, column, width, self._text if textual else None)
            self._cells.write_string(0, column, name, self._bold)
        self._cells.freeze_panes(1, 0)

    def offer(self, column: int, values: Sequence[str], rows: int) -> None:
        rule = {"validate": "list", "source": list(values), "show_error": False}
        self._cells.data_validation(1, column, rows, column, rule)

    def add_filters(self, rows: int, columns: int) -> None:
        if columns:
            self._cells.autofilter(0, 0, rows, columns - 1)

    def write(self, row: int, column: int, value: Any) -> None:
        if isinstance(value, str):
            self._write_text(row, column, value)
        elif isinstance(value, bool):
            self._cells.write_boolean(row, column, value)
        elif _is_exact_number(value):
            self._cells.write_number(row, column, value)
        elif _is_sheet_date(value):
            style = self._moment if isinstance(value, datetime.datetime) else self._date
            self._cells.write_datetime(row, column, value, style)
        else:
            self._write_text(row, column, as_text(value))

    def _write_text(self, row: int, column: int, text: str) -> None:
        if len(text) > MAX_CELL_CHARACTERS:
            raise LexstoreError(
                f"Row {row} holds a value of {len(text):,} characters, and a spreadsheet cell "
                f"takes {MAX_CELL_CHARACTERS:,}. {OTHER_FORMATS}"
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter takes such text for its own markup, unless it arrives in pieces.
            self._cells.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            self._cells.write_string(row, column, text)


def _is_exact_number(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | decimal.Decimal) and abs(float(value)) < MAX_EXACT_INTEGER


def _is_sheet_date(value: Any) -> bool:
    """A spreadsheet knows no time zone, and counts days wrongly until March 1900."""
    is_date = isinstance(value, datetime.date)
    return is_date and value.year > 1900 and not getattr(value, "tzinfo", None)
