"""Splitting the lines of a CSV or TSV file into cells."""

import csv
import dataclasses
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_LINE_CHARACTERS
from lexstore.tabular.formulas import unguard
from lexstore.tabular.grid import Grid

DELIMITERS = "\t;,|"
ROWS = pa.list_(pa.string())
# Fewer lists than wake the garbage collector, which a million would keep busy for seconds.
RECORDS_PER_BLOCK = 500


def split_lines(
    name: str, lines: Sequence[str], delimiter: str, *, verbatim: bool = False, sample: bool = False
) -> Grid:
    """With `verbatim`, quote marks are characters unless a spreadsheet has plainly added them.

    A `sample` is the start of a file, which may end anywhere and may have another delimiter.
    """
    texts = pa.array(lines, pa.string())
    if pc.any(pc.match_substring(texts, '"')).as_py():
        numbers: list[int] = []
        blocks = []
        for number, records in _Splitter(name, lines, delimiter, verbatim, sample):
            numbers += range(number, number + len(records))
            blocks.append(pa.array(records, ROWS))
        grid = Grid.of_rows(name, pa.concat_arrays(blocks), numbers, "line")
    else:
        rows = pc.split_pattern(texts, delimiter)
        grid = Grid.of_rows(name, rows, np.arange(1, len(lines) + 1), "line")
    return dataclasses.replace(grid, columns=list(map(_unguarded, grid.columns)))


class _Splitter:
    """Yields runs of the records of a file that holds quote marks, each after its line's number."""

    def __init__(
        self, name: str, lines: Sequence[str], delimiter: str, verbatim: bool, sample: bool
    ) -> None:
        self._name, self._lines, self._delimiter = name, lines, delimiter
        self._verbatim, self._sample = verbatim, sample
        self._spaces_after_quote = re.compile(rf'(?<=") +(?={re.escape(delimiter)}|$)')
        counts = (line.count("\t") for line in lines if "\t" in line)
        self._tabs = next(counts, 0) if delimiter == "\t" else 0
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))

    def __iter__(self) -> Iterator[tuple[int, list[list[str]]]]:
        done = 0
        while done < len(self._lines):
            if not self._verbatim and (records := self._well_quoted_lines(done)):
                span = len(records)
            else:
                record, span = self._any_record(done)
                records = [record]
            yield done + 1, records
            done += span

    def _well_quoted_lines(self, start: int) -> list[list[str]]:
        """The next records, as long as each has a line of its own."""
        lines = self._lines[start : start + RECORDS_PER_BLOCK]
        reader = csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True, strict=True)
        records = []
        with suppress(csv.Error):
            for count, cells in enumerate(reader, start=1):
                if reader.line_num > count:
                    break
                records.append(cells)
        return records

    def _any_record(self, start: int) -> tuple[list[str], int]:
        """The record that starts at a line, and how many lines it spans."""
        line = self._lines[start]
        cells = line.split(self._delimiter)
        if '"' not in line or (self._verbatim and '""' not in line and _is_whole(cells)):
            return cells, 1
        following = (self._lines[number] + "\n" for number in range(start, len(self._lines)))
        record = _quoted_record(following, self._delimiter) or _quoted_record(
            iter([self._spaces_after_quote.sub("", line)]), self._delimiter
        )
        if record and not _joins_whole_rows(self._lines[start : start + record[1]], self._tabs):
            return record
        if self._delimiter != "\t" and not self._sample and any(map(_is_left_open, cells)):
            raise LexstoreError(
                f"{self._name}, line {start + 1}: a quote mark is opened and not closed where the "
                'value ends. Close it, and write "" for each quote mark inside the value.'
            )
        return cells, 1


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
