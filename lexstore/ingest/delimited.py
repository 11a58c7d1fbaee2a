"""Splitting the lines of a CSV or TSV file into cells."""

import csv
import dataclasses
import re
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexstore.errors import LexstoreError
from lexstore.ingest.formulas import unguard
from lexstore.ingest.grid import Grid
from lexstore.limits import MAX_LINE_CHARACTERS

DELIMITERS = "\t;,|"


def split_lines(
    name: str, lines: Sequence[str], delimiter: str, *, verbatim: bool = False, sample: bool = False
) -> Grid:
    """With `verbatim`, quote marks are characters unless a spreadsheet has plainly added them.

    A `sample` is the start of a file, which may end anywhere and may have another delimiter.
    """
    texts = pa.array(lines, pa.string())
    if pc.any(pc.match_substring(texts, '"')).as_py():
        numbers, rows = zip(*_records(name, lines, delimiter, verbatim, sample), strict=True)
        grid = Grid.of_rows(name, rows, numbers, "line")
    else:
        cells = pc.split_pattern(texts, delimiter)
        grid = Grid.of_rows(name, cells, np.arange(1, len(lines) + 1), "line")
    return dataclasses.replace(grid, columns=list(map(_unguarded, grid.columns)))


def _records(
    name: str, lines: Sequence[str], delimiter: str, verbatim: bool, sample: bool
) -> Iterator[tuple[int, list[str]]]:
    """Each record with the number of its first line."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    spaces_after_quote = re.compile(rf'(?<=") +(?={re.escape(delimiter)}|$)')
    tabs = next((line.count("\t") for line in lines if "\t" in line), 0) if delimiter == "\t" else 0
    start = 0
    while start < len(lines):
        line = lines[start]
        cells, span = line.split(delimiter), 1
        if '"' in line and not (verbatim and '""' not in line and _is_whole(cells)):
            following = (lines[number] + "\n" for number in range(start, len(lines)))
            record = _quoted_record(following, delimiter) or _quoted_record(
                iter([spaces_after_quote.sub("", line)]), delimiter
            )
            if record and not _joins_whole_rows(lines[start : start + record[1]], tabs):
                cells, span = record
            elif delimiter != "\t" and not sample and any(map(_is_left_open, cells)):
                raise LexstoreError(
                    f"{name}, line {start + 1}: a quote mark is opened and not closed where the "
                    'value ends. Close it, and write "" for each quote mark inside the value.'
                )
        yield start + 1, cells
        start += span


def _quoted_record(lines: Iterator[str], delimiter: str) -> tuple[list[str], int] | None:
    """The first record and how many lines it spans, or None if it is not quoted as CSV is."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None


def _is_whole(cells: Sequence[str]) -> bool:
    """Whether a line needs no unquoting: a program that quotes all text quotes every cell."""
    return not all(cell.startswith('"') for cell in cells[:2])


def _joins_whole_rows(lines: Sequence[str], tabs: int) -> bool:
    """Whether a stray quote mark in one row of a TSV file has paired up with one in a later row."""
    if len(lines) == 1 or lines[0].startswith('"'):
        return False
    return 0 < tabs <= min(lines[0].count("\t"), lines[-1].count("\t"))


def _is_left_open(cell: str) -> bool:
    return cell.lstrip().startswith('"') and cell.count('"') % 2 == 1


def _unguarded(column: pa.Array) -> pa.Array:
    marked = pc.starts_with(column, "'").fill_null(False)
    if not marked.true_count:
        return column
    plain = pa.array([unguard(text) for text in column.filter(marked).to_pylist()])
    return pc.replace_with_mask(column, marked, plain)
