"""The cells of a CSV or TSV file, with the line on which each row starts."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_LINE_CHARACTERS
from lexstore.tabular.formulas import unguard
from lexstore.tabular.grid import Grid


def from_lines(
    name: str, lines: Sequence[str], delimiter: str, *, verbatim: bool = False, sample: bool = False
) -> Grid:
    """With `verbatim`, quote marks are characters unless a spreadsheet has plainly added them.

    A `sample` is the start of a file, which may end anywhere and may have another delimiter.
    """
    texts = pa.array(lines, pa.string())
    if pc.any(pc.match_substring(texts, '"')).as_py():
        rows = dict(_numbered_rows(name, lines, delimiter, verbatim, sample))
        grid = Grid.of_text(name, list(rows.values()), list(rows), "line")
    else:
        numbers = pa.arange(1, len(lines) + 1)
        grid = Grid.of_text(name, pc.split_pattern(texts, delimiter), numbers, "line")
    return replace(grid, columns=list(map(_unguarded, grid.columns)))


def _numbered_rows(
    name: str, lines: Sequence[str], delimiter: str, verbatim: bool, sample: bool
) -> Iterator[tuple[int, Sequence[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    done = 0
    while done < len(lines):
        for end, cells in _well_quoted_rows(lines, done, delimiter, verbatim):
            yield done + 1, tuple(cells)  # A million lists would keep the garbage collector busy.
            done = end
        if done < len(lines):
            cells = _irregular_row(lines[done], delimiter, verbatim)
            done += 1
            if delimiter != "\t" and not sample and any(map(_is_left_open, cells)):
                raise LexstoreError(
                    f"{name}, line {done}: a quote mark is opened and not closed where the "
                    'value ends. Close it, and write "" for each quote mark inside the value.'
                )
            yield done, cells


def _well_quoted_rows(
    lines: Sequence[str], start: int, delimiter: str, verbatim: bool
) -> Iterator[tuple[int, list[str]]]:
    """Rows and the lines on which they end, up to the first that is not quoted as CSV is."""
    following = (lines[number] + "\n" for number in range(start, len(lines)))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
    first = start
    with suppress(csv.Error):
        for cells in reader:
            end = start + reader.line_num
            if verbatim and _has_literal_quotes(lines[first]):
                return
            if end > first + 1 and delimiter == "\t" and _joins_two_rows(lines, first, end - 1):
                return
            yield end, cells
            first = end


def _irregular_row(line: str, delimiter: str, verbatim: bool) -> list[str]:
    """A line with spaces after its closing quote marks, or else one whose quote marks are text."""
    unspaced = re.sub(rf'(?<=") +(?={re.escape(delimiter)}|$)', "", line)
    for _, cells in _well_quoted_rows([unspaced], 0, delimiter, verbatim):
        return cells
    return line.split(delimiter)


def _has_literal_quotes(line: str) -> bool:
    """A spreadsheet doubles the quote marks inside a value, or else quotes every cell."""
    return '"' in line and '""' not in line and not re.match('"[^\t]*(\t"|$)', line)


def _joins_two_rows(lines: Sequence[str], first: int, last: int) -> bool:
    """Whether a stray quote mark in one row of a TSV file has paired up with one in a later row."""
    tabs = next((line.count("\t") for line in lines if "\t" in line), 0)
    is_whole = 0 < tabs <= min(lines[first].count("\t"), lines[last].count("\t"))
    return is_whole and not lines[first].startswith('"')


def _is_left_open(cell: str) -> bool:
    return cell.lstrip().startswith('"') and cell.count('"') % 2 == 1


def _unguarded(column: pa.Array) -> pa.Array:
    marked = pc.starts_with(column, "'").fill_null(False)
    plain = pa.array(map(unguard, column.filter(marked).to_pylist()), pa.string())
    return pc.replace_with_mask(column, marked, plain) if len(plain) else column
