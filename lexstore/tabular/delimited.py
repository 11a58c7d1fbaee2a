"""The cells of a CSV or TSV file, with the line on which each row starts."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile, islice, pairwise

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_LINE_CHARACTERS, check_line_lengths
from lexstore.tabular.formulas import unguard
from lexstore.tabular.grid import ROWS_SEARCHED, Grid
from lexstore.tabular.layout import Finder

DELIMITER_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)


def from_text(name: str, text: str, finder: Finder) -> Grid:
    """Split text into cells, guessing the separator.

    The best separator is the one that reveals a header, or else the one that gives the most lines
    the same number of cells.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    check_line_lengths(name, lines := text.split("\n"))
    if declared := DELIMITER_LINE.fullmatch(lines[0]):
        lines[0] = ""
    sample = list(islice(dropwhile(lambda line: not line.strip(), lines), 4 * ROWS_SEARCHED))
    present = [mark for mark in "\t;,|" if any(mark in line for line in sample)]
    options = []
    for delimiter in declared[1] if declared else present or "\t":
        grid = _split(name, sample, delimiter, verbatim=False, strict=False)
        layout = finder.find(grid)
        fields = len(layout.places) if layout else 0
        named = fields if layout and layout.has_header else 0
        cell_counts = [len(column) - column.null_count for column in grid.columns[1:]]
        alike = max((more - fewer for more, fewer in pairwise([*cell_counts, 0])), default=0)
        verbatim = delimiter == "\t" and bool(layout and layout.form.verbatim)
        options.append(((named, fields > 1, alike), delimiter, verbatim))
    _, delimiter, verbatim = max(options, key=lambda option: option[0])
    return _split(name, lines, delimiter, verbatim, strict=delimiter != "\t")


def _split(name: str, lines: list[str], delimiter: str, verbatim: bool, strict: bool) -> Grid:
    """Split the lines into cells at `delimiter`.

    With `verbatim`, quote marks are literal text unless a spreadsheet has plainly added them. With
    `strict`, a quote mark that is never closed is an error.
    """
    rows, done = {}, 0
    while done < len(lines):
        for end, cells in _well_quoted_rows(lines, done, delimiter, verbatim):
            # Tuples, because the garbage collector would keep rescanning a million lists.
            rows[done + 1] = tuple(cells)
            done = end
        if done < len(lines):
            cells = _irregular_row(lines[done], delimiter, verbatim)
            done += 1
            if strict and any(c.lstrip().startswith('"') and c.count('"') % 2 for c in cells):
                raise LexstoreError(
                    f"{name}, line {done}: a quote mark is opened and not closed where the "
                    'value ends. Close it, and write "" for each quote mark inside the value.'
                )
            rows[done] = tuple(cells)
    grid = Grid.of_text(name, list(rows.values()), list(rows), "line")
    return replace(grid, columns=list(map(_unguarded, grid.columns)), delimiter=delimiter)


def _well_quoted_rows(
    lines: list[str], start: int, delimiter: str, verbatim: bool
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's last line number and cells. Stop at a row whose quoting is not valid CSV."""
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
    """Split a badly quoted line: retry without spaces after quotes, else treat quotes as text."""
    unspaced = re.sub(rf'(?<=") +(?={re.escape(delimiter)}|$)', "", line)
    for _, cells in _well_quoted_rows([unspaced], 0, delimiter, verbatim):
        return cells
    return line.split(delimiter)


def _has_literal_quotes(line: str) -> bool:
    """Whether the line's quote marks are part of its text, rather than CSV quoting.

    A spreadsheet would have doubled the quote marks inside a value, or else quoted every cell.
    """
    return '"' in line and '""' not in line and not re.match('"[^\t]*(\t"|$)', line)


def _joins_two_rows(lines: list[str], first: int, last: int) -> bool:
    """Whether a stray quote mark in one row of a TSV file has paired up with one in a later row."""
    tabs = next((line.count("\t") for line in lines if "\t" in line), 0)
    is_whole = 0 < tabs <= min(lines[first].count("\t"), lines[last].count("\t"))
    return is_whole and not lines[first].startswith('"')


def _unguarded(column: pa.Array) -> pa.Array:
    marked = pc.starts_with(column, "'").fill_null(False)
    plain = pa.array(map(unguard, column.filter(marked).to_pylist()), pa.string())
    return pc.replace_with_mask(column, marked, plain) if len(plain) else column
