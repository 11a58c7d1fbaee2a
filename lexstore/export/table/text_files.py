"""An edited table as text. Lines and cells that did not change stay as they were typed."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest

from lexstore.export.lines import EditedLines
from lexstore.export.table.sheet import Row, Sheet
from lexstore.tabular.formulas import guard_all, unguard
from lexstore.tabular.values import tidy

QUOTED_CELL = r' *"(?:[^"]|"")*" *'


def as_csv(sheet: Sheet) -> bytes:
    """With a byte-order mark if Excel would otherwise misread it."""
    rows = [row.cells + [""] * (sheet.width - len(row.cells)) for row in sheet.rows]
    text = "".join(",".join(_typed(cell, ",") for cell in row) + "\n" for row in rows)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def edit_delimited(file: EditedLines, sheet: Sheet, lines: Sequence[int], delimiter: str) -> None:
    """`lines` are the first lines of the original's rows."""
    texts = _texts_of_rows(file, lines)
    first = next(row for row in (sheet.header, *sheet.rows) if row and row.line)
    typed = _split(texts[first.line or 0], first.original, delimiter)
    quotes_all = bool(typed) and all(cell.startswith('"') for cell in typed)

    def text_of(row: Row) -> str:
        is_widened = sheet.added_columns and (row.concept_id or row is sheet.header)
        if row.line and tuple(row.cells) == row.original and not is_widened:
            return texts[row.line]
        typed = _split(texts[row.line], row.original, delimiter) if row.line else []
        cells = row.cells + [""] * (sheet.width - len(row.cells))
        return delimiter.join(
            _typed(cell, delimiter, quotes_all) if as_typed is None or cell != old else as_typed
            for cell, old, as_typed in zip_longest(cells, row.original, typed)
        )

    _write_rows(file, sheet, texts, text_of)


def edit_path_list(file: EditedLines, sheet: Sheet, lines: Sequence[int]) -> None:
    """A list has no header. A new line is modelled on one that is there, with its id if any."""
    texts = _texts_of_rows(file, lines)
    model = next((row for row in sheet.data if row.line), None)

    def text_of(row: Row) -> str:
        if row.line and tuple(row.cells) == row.original:
            return texts[row.line]
        id, path = sheet.get(row, "id"), sheet.get(row, "path")
        like = row if row.line else model
        if like is None:
            return f"{id} : {path}" if id else path
        old_id, old_path = like.original
        start, found, end = texts[like.line or 0].rpartition(old_path)
        if not found:
            return f"{id}, {path}" if id else path
        return (start.replace(old_id, id, 1) if old_id else start) + path + end

    sheet.rows = [row for row in sheet.rows if row is not sheet.header]
    _write_rows(file, sheet, texts, text_of)


def _texts_of_rows(file: EditedLines, lines: Sequence[int]) -> dict[int, str]:
    """A row runs over several lines if a cell in quotes does."""
    spans = pairwise([*lines, len(file.lines) + 1])
    return {start: "\n".join(file.lines[start - 1 : end - 1]) for start, end in spans}


def _write_rows(
    file: EditedLines, sheet: Sheet, texts: dict[int, str], text_of: Callable[[Row], str]
) -> None:
    def last_line(start: int) -> int:
        return start + texts[start].count("\n")

    for start in texts.keys() - {row.line for row in sheet.rows}:
        file.replace(start, last_line(start), [])
    above = 0
    for row in sheet.rows:
        text = text_of(row)
        if row.line is None:
            file.insert_after(above, text.split("\n"))
            continue
        above = last_line(row.line)
        if text != texts[row.line]:
            file.replace(row.line, above, text.split("\n"))


def _split(text: str, cells: Sequence[str], delimiter: str) -> list[str]:
    """A row's cells as they were typed. None, if odd quoting made the reader see other cells."""
    mark = re.escape(delimiter)
    typed = re.findall(rf"({QUOTED_CELL}|[^{mark}]*){mark}", text + delimiter)
    for as_typed, cell in zip_longest(typed, cells, fillvalue=""):
        if re.fullmatch(QUOTED_CELL, as_typed):
            as_typed = as_typed.strip()[1:-1].replace('""', '"')
        if tidy(unguard(as_typed.lstrip())) != tidy(cell):
            return []
    return typed


def _typed(cell: str, delimiter: str, is_quoted: bool = False) -> str:
    (cell,) = guard_all([cell])
    # Some spreadsheets split a line at semicolons and tabs too.
    if (
        is_quoted
        or delimiter in cell
        or re.search('["\t\r\n]', cell)
        or (delimiter == "," and ";" in cell)
    ):
        return '"' + cell.replace('"', '""') + '"'
    return cell
