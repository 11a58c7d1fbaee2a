"""The cells of an xlsx workbook."""

import io
import re
import zipfile
from collections import Counter
from typing import Any

import python_calamine as calamine

from lexstore.errors import LexstoreError
from lexstore.limits import check_expanded_size, check_table_size
from lexstore.progress import warn
from lexstore.tabular.grid import Grid, cell_text
from lexstore.tabular.layout import Finder

SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[ />]")
USE_OF_SHARED_TEXT = re.compile(rb't="s"[^<]{1,200}<(?:\w+:)?v>(\d+)')


def from_workbook(name: str, data: bytes, sheet: str | None, finder: Finder) -> Grid:
    """The sheet asked for, or else the visible one in which `finder` sees most columns."""
    _check_archive(name, data)
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    titles = [
        found.name
        for found in book.sheets_metadata
        if found.typ == calamine.SheetTypeEnum.WorkSheet
        and (found.visible == calamine.SheetVisibleEnum.Visible or sheet is not None)
    ]
    chosen = [title for title in titles if sheet is None or title.casefold() == sheet.casefold()]
    if not chosen:
        raise LexstoreError(f"{name} has no such sheet. Its sheets are: {', '.join(titles)}.")
    grids, scores = {}, {}
    for title in chosen:
        grids[title] = _grid(f"{name}#{title}" if titles[1:] else name, book, title)
        if grids[title].filled.any():
            layout = finder.find(grids[title])
            scores[title] = (layout.has_header, len(layout.places)) if layout else (False, 0)
    best = [title for title in scores if scores[title] == max(scores.values())] or chosen[:1]
    if len(best) > 1 and any(scores[best[0]]):
        raise LexstoreError(
            f"{name} has {finder.kind.description} on several sheets: {', '.join(best)}. "
            f"Choose one, as in '{name}#{best[0]}'."
        )
    if others := [title for title in scores if title != best[0]]:
        warn(f"{name}: read the sheet {best[0]}, not {', '.join(others)} (FILE#SHEET chooses).")
    return grids[best[0]]


def _check_archive(name: str, data: bytes) -> None:
    """Raise if the workbook would expand past the size limit.

    Each zip member is read, to check that it is no larger than the archive claims. A workbook
    stores a repeated string only once, so each string's size is also multiplied by its number of
    uses.
    """
    lengths: list[int] = []
    uses: Counter[bytes] = Counter()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_expanded_size(name, sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            with archive.open(member) as file:
                content = file.read(member.file_size + 1)
            if member.filename.lower().endswith("sharedstrings.xml"):
                lengths = list(map(len, SHARED_TEXT.split(content)[1:]))
            else:
                uses.update(USE_OF_SHARED_TEXT.findall(content))
    check_expanded_size(name, sum(size * uses[b"%d" % n] for n, size in enumerate(lengths)))


def _grid(name: str, book: calamine.CalamineWorkbook, title: str) -> Grid:
    sheet = book.get_sheet_by_name(title, load_merged_cells=True)
    last_row, last_column = sheet.end or (0, 0)
    check_table_size(name, last_row + 1, last_column + 1)
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [list(map(_text, row)) for row in cells]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        # A vertically merged cell, such as a term beside several senses, applies to each row.
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = rows[top][left]
    return Grid.of_text(name, rows, range(1, len(rows) + 1), "row")


def _text(cell: Any) -> str:
    return cell.value if isinstance(cell, calamine.CellError) else cell_text(cell)
