"""Rows as an xlsx workbook, in which text is always text and never a formula, number or link."""

import datetime
import io
import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import xlsxwriter

from lexstore.errors import LexstoreError
from lexstore.tabular.rows import Columns, as_text, blocks, python_values, row_count

MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_COLUMNS = 16_384
MAX_CELL_UNITS = 32_767
MAX_EXACT_INTEGER = 10**15
ROWS_SAMPLED = 200
NARROWEST, WIDEST = 10, 60
OTHER_FORMATS = "Use `format='csv'` or `format='parquet'`."
TIMESTAMP = "yyyy-mm-dd hh:mm:ss"
OPTIONS = {"constant_memory": True, "use_zip64": True, "default_date_format": "yyyy-mm-dd"}


def workbook(columns: Columns, choices: Mapping[str, Sequence[str]]) -> bytes:
    """`choices` gives some columns a drop-down list of values."""
    count = row_count(columns)
    if count >= MAX_SHEET_ROWS or len(columns) > MAX_SHEET_COLUMNS:
        raise LexstoreError(
            f"{count:,} rows of {len(columns):,} columns do not fit on a sheet. {OTHER_FORMATS}"
        )
    with xlsxwriter.Workbook(file := io.BytesIO(), OPTIONS) as book:
        sheet = book.add_worksheet("lexstore")
        bold = book.add_format({"bold": True, "bottom": 1})
        text = book.add_format({"num_format": "@"})
        timestamp = book.add_format({"num_format": TIMESTAMP})
        for place, (name, column) in enumerate(columns.items()):
            sample = python_values(column[:ROWS_SAMPLED])
            longest = max(len(as_text(value)) for value in [name + "  ", *sample]) + 2
            # A column marked as text keeps what people type into it, such as 007.
            style = text if all(isinstance(value, str | None) for value in sample) else None
            sheet.set_column(place, place, min(max(longest, NARROWEST), WIDEST), style)
            _write_text(sheet, 0, place, name, bold)
            if name in choices and count:
                rule = {"validate": "list", "source": list(choices[name]), "show_error": False}
                sheet.data_validation(1, place, count, place, rule)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, count, max(len(columns) - 1, 0))
        records = (record for block in blocks(columns) for record in zip(*block, strict=True))
        for row, record in enumerate(records, start=1):
            for place, value in enumerate(record):
                _write_value(sheet, row, place, value, timestamp)
    return file.getvalue()


def plain_workbook(
    sheets: Mapping[str, Sequence[Sequence[Any]]], hidden: Sequence[str] = ()
) -> bytes:
    """Sheets by title, whose rows are written as they are, with no header or filter."""
    with xlsxwriter.Workbook(file := io.BytesIO(), OPTIONS) as book:
        timestamp = book.add_format({"num_format": TIMESTAMP})
        for title, rows in sheets.items():
            if len(rows) > MAX_SHEET_ROWS:
                raise LexstoreError(f"{len(rows):,} rows do not fit on a sheet. {OTHER_FORMATS}")
            sheet = book.add_worksheet(title)
            for row, values in enumerate(rows):
                for place, value in enumerate(values):
                    if value != "":
                        _write_value(sheet, row, place, value, timestamp)
        shown = [sheet for sheet in book.worksheets() if sheet.name not in hidden]
        shown[0].activate()
        for title in hidden:
            book.get_worksheet_by_name(title).hide()
    return file.getvalue()


def _write_value(sheet: Any, row: int, column: int, value: Any, timestamp: Any) -> None:
    if isinstance(value, str):
        _write_text(sheet, row, column, value)
    elif _fits_a_cell(value):
        sheet.write(row, column, value, timestamp if isinstance(value, datetime.datetime) else None)
    elif value is not None:
        _write_text(sheet, row, column, as_text(value))


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    # A spreadsheet counts UTF-16 units, of which an emoji has two.
    if (units := len(text.encode("utf-16-le", "surrogatepass")) // 2) > MAX_CELL_UNITS:
        raise LexstoreError(
            f"Row {row} holds a value of {units:,} characters (an emoji counts as two), and a "
            f"spreadsheet cell takes {MAX_CELL_UNITS:,}. {OTHER_FORMATS}"
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such text for its own markup, unless it arrives in pieces.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)


def _fits_a_cell(value: Any) -> bool:
    """Whether a cell can hold the value exactly. Excel lacks time zones and has a 1900 date bug."""
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, datetime.date):
        return value.year > 1900 and not getattr(value, "tzinfo", None)
    return isinstance(value, (int, Decimal)) and abs(float(value)) < MAX_EXACT_INTEGER
