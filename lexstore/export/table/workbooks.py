"""An edited table as an xlsx workbook."""

import io
from itertools import zip_longest
from typing import Any

import python_calamine as calamine

from lexstore.export.table.sheet import Row, Sheet
from lexstore.tabular.grid import cell_text
from lexstore.tabular.xlsx_writer import plain_workbook


def as_workbook(sheet: Sheet) -> bytes:
    """Every cell is text, so that 007 and 1-2 stay as they are."""
    return plain_workbook({"taxonomy": [row.cells for row in sheet.rows]})


def edited_workbook(content: bytes, sheet: Sheet, title: str | None) -> bytes:
    """The values of every sheet. `title` is None if only one is visible."""
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    found = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    hidden = [each.name for each in found if each.visible != calamine.SheetVisibleEnum.Visible]
    sheets: dict[str, list[list[Any]]] = {each.name: _cells(book, each.name) for each in found}
    title = title or next((name for name in sheets if name not in hidden), found[0].name)
    sheets[title] = [_values(row, sheets[title]) for row in sheet.rows]
    return plain_workbook(sheets, hidden)


def _cells(book: calamine.CalamineWorkbook, title: str) -> list[list[Any]]:
    return book.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False)


def _values(row: Row, original: list[list[Any]]) -> list[Any]:
    """A number or a date that was not edited stays one."""
    values = original[row.line - 1] if row.line else []
    return [
        value if value is not None and cell_text(value) == cell else cell
        for cell, value in zip_longest(row.cells, values)
    ]
