"""From a path, standard input or Python data to a grid and its layout."""

import gzip
import io
import itertools
import os
import re
import sys
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_EXPANDED_BYTES, check_expanded_size, check_line_lengths
from lexstore.progress import note
from lexstore.tabular import records
from lexstore.tabular.decoding import decode
from lexstore.tabular.delimited import DELIMITERS, split_lines
from lexstore.tabular.grid import Grid, check_size
from lexstore.tabular.layout import ROWS_SEARCHED, Finder, Layout
from lexstore.tabular.names import split_sheet

JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])')
DELIMITER_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"


def open_source(source: Any, finder: Finder) -> tuple[Grid, Layout]:
    """A file's format is told from its content, since suffixes are often wrong or missing."""
    if not isinstance(source, str | os.PathLike):
        return _laid_out(records.from_python("the rows given", source), finder, typed=True)
    name, sheet = split_sheet(source)
    name, data = _read(name)
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(name, data)
    if data.startswith((b"PAR1\x15", b"PAR1\x00")) or data[:4] == data[-4:] == b"PAR1":
        return _laid_out(records.from_parquet(name, data), finder, typed=True)
    if data.startswith(b"PK\x03\x04"):
        from lexstore.tabular.workbook import from_workbook

        return _best_sheet(name, from_workbook(name, data, sheet), finder)
    if data.startswith(OLD_EXCEL_MARK):
        raise LexstoreError(
            f"{name} is an old or password-protected Office file. Save it as plain xlsx or CSV."
        )
    text = decode(name, data)
    check_size(name, text.count("\n"), 1)
    if text.strip() and (JSON_START.match(text) or Path(name).suffix.lower() in JSON_SUFFIXES):
        return _laid_out(records.from_json(name, text), finder, typed=True)
    return _delimited(name, text.split("\n"), finder)


def _read(path: str) -> tuple[str, bytes]:
    name = "standard input" if path == "-" else path
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_EXPANDED_BYTES + 1)
        else:
            with Path(path).expanduser().open("rb") as file:
                check_expanded_size(name, os.fstat(file.fileno()).st_size)
                data = file.read(MAX_EXPANDED_BYTES + 1)
    except OSError as error:
        raise LexstoreError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
    check_expanded_size(name, len(data))
    return name, data


def _gunzip(name: str, data: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as file:
            check_expanded_size(name, file.seek(MAX_EXPANDED_BYTES + 1))
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise LexstoreError(f"{name} is a damaged gzip file ({error}). Fetch it again.") from error


def _laid_out(grid: Grid, finder: Finder, *, typed: bool = False) -> tuple[Grid, Layout]:
    if typed and not len(grid) and not grid.header:
        return grid, Layout({}, [], 0, has_header=False)
    if (layout := finder.find(grid, typed=typed)) is None:
        raise finder.failure(grid)
    return grid, layout


def _best_sheet(name: str, sheets: Mapping[str, Grid], finder: Finder) -> tuple[Grid, Layout]:
    filled = {title: grid for title, grid in sheets.items() if grid.filled().any()} or sheets
    strengths = {title: _strength(finder.find(grid)) for title, grid in filled.items()}
    best = [title for title in filled if strengths[title] == max(strengths.values())]
    if len(best) > 1 and strengths[best[0]][0]:
        raise LexstoreError(
            f"{name} has {finder.kind.description} on several sheets: {', '.join(best)}. "
            f"Choose one, as in '{name}#{best[0]}'."
        )
    found = _laid_out(filled[best[0]], finder)
    if others := [title for title in filled if title != best[0]]:
        note(f"{name}: read the sheet {best[0]}, not {', '.join(others)} (FILE#SHEET chooses).")
    return found


def _strength(layout: Layout | None) -> tuple[bool, bool, int]:
    return (True, layout.has_header, len(layout.places)) if layout else (False, False, 0)


def _delimited(name: str, lines: list[str], finder: Finder) -> tuple[Grid, Layout]:
    check_line_lengths(name, lines)
    if declared := DELIMITER_LINE.fullmatch(lines[0]):
        lines[0] = ""
    delimiter, layout = _best_delimiter(
        name, lines, declared[1] if declared else DELIMITERS, finder
    )
    verbatim = delimiter == "\t" and bool(layout and layout.form and layout.form.verbatim)
    return _laid_out(split_lines(name, lines, delimiter, verbatim=verbatim), finder)


def _best_delimiter(
    name: str, lines: Sequence[str], delimiters: str, finder: Finder
) -> tuple[str, Layout | None]:
    """The one that reveals a header, else the one that splits most lines in the same way."""
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    sample = lines[first : first + 4 * ROWS_SEARCHED]
    options = []
    for delimiter in [d for d in delimiters if any(d in line for line in sample)] or delimiters[:1]:
        grid = split_lines(name, sample, delimiter, sample=True)
        layout = finder.find(grid)
        named = len(layout.places) if layout and layout.has_header else 0
        fields = len(layout.places) if layout else 0
        options.append(((named, fields > 1, _regular_rows(grid)), delimiter, layout))
    return max(options, key=lambda option: option[0])[1:]


def _regular_rows(grid: Grid) -> int:
    """How many rows have the commonest number of cells, of those that have several."""
    lengths = [len(column) - column.null_count for column in grid.columns[1:]] + [0]
    return max((longer - shorter for longer, shorter in itertools.pairwise(lengths)), default=0)
