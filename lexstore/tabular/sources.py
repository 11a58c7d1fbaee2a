"""From a path, standard input or Python data to a grid of cells."""

import gzip
import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias

from lexstore.errors import LexstoreError
from lexstore.limits import (
    MAX_EXPANDED_BYTES,
    check_expanded_size,
    check_line_lengths,
    check_table_size,
)
from lexstore.progress import warn
from lexstore.tabular import records
from lexstore.tabular.decoding import decode
from lexstore.tabular.delimited import from_lines
from lexstore.tabular.documents import refuse_document
from lexstore.tabular.grid import ROWS_SEARCHED, Grid
from lexstore.tabular.layout import Finder
from lexstore.tabular.names import split_sheet

# What messages and the history call a table that has no file name.
PYTHON_ROWS, STANDARD_INPUT = "the rows given", "standard input"

JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])')
CODE_FENCE = re.compile(r"```\w*\s*")
DELIMITER_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)

Converter: TypeAlias = Callable[[str, bytes], Grid | None]
"""From a file's name and bytes to cells, if it is in some format that is not a table's."""


def read_cells(source: Any, finder: Finder, convert: Converter | None = None) -> Grid:
    """A file's format is told from its content, since suffixes are often wrong or missing.

    Of several sheets or possible separators, the one in which `finder` sees most columns is taken.
    """
    if not isinstance(source, str | os.PathLike):
        return records.from_python(PYTHON_ROWS, source)
    path, sheet = split_sheet(source)
    name = STANDARD_INPUT if path == "-" else path
    data = read_bytes(name, path)
    if convert and (converted := convert(name, data)) is not None:
        return converted
    refuse_document(name, data)
    if data.startswith((b"PAR1\x15", b"PAR1\x00")) or data[:4] == data[-4:] == b"PAR1":
        with _unpacking(name, "a Parquet file"):
            return records.from_parquet(name, data)
    if data.startswith(b"PK\x03\x04"):
        from lexstore.tabular.workbook import from_workbook

        with _unpacking(name, "an xlsx workbook"):
            sheets = from_workbook(name, data, sheet)
        return _best_sheet(name, sheets, finder)
    text = decode(name, data)
    check_table_size(name, text.count("\n"), 1)
    if text.strip() and (JSON_START.match(text) or Path(name).suffix.lower() in JSON_SUFFIXES):
        return records.from_json(name, text)
    return _best_split(name, text.split("\n"), finder)


def read_bytes(name: str, path: str) -> bytes:
    try:
        opened = (
            nullcontext(sys.stdin.buffer) if path == "-" else Path(path).expanduser().open("rb")
        )
        with opened as file:
            data = file.read(MAX_EXPANDED_BYTES + 1)
    except OSError as error:
        raise LexstoreError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
    check_expanded_size(name, len(data))
    if not data.startswith(b"\x1f\x8b"):
        return data
    with _unpacking(name, "a gzip file"), gzip.open(io.BytesIO(data)) as unpacked:
        check_expanded_size(name, unpacked.seek(MAX_EXPANDED_BYTES + 1))
        return gzip.decompress(data)


@contextmanager
def _unpacking(name: str, format: str) -> Iterator[None]:
    """The libraries report a damaged file with many unrelated kinds of exception."""
    try:
        yield
    except (LexstoreError, MemoryError):
        raise
    except Exception as error:
        reason = str(error).partition("\n")[0]
        raise LexstoreError(
            f"{name} cannot be read as {format} ({reason}). Save or fetch it again."
        ) from error


def _best_sheet(name: str, sheets: Mapping[str, Grid], finder: Finder) -> Grid:
    scores = {}
    for title in [title for title, grid in sheets.items() if grid.filled.any()] or sheets:
        layout = finder.find(sheets[title])
        scores[title] = (layout.has_header, len(layout.places)) if layout else (False, 0)
    best = [title for title in scores if scores[title] == max(scores.values())]
    if len(best) > 1 and any(scores[best[0]]):
        raise LexstoreError(
            f"{name} has {finder.kind.description} on several sheets: {', '.join(best)}. "
            f"Choose one, as in '{name}#{best[0]}'."
        )
    if others := [title for title in scores if title != best[0]]:
        warn(f"{name}: read the sheet {best[0]}, not {', '.join(others)} (FILE#SHEET chooses).")
    return sheets[best[0]]


def _best_split(name: str, lines: list[str], finder: Finder) -> Grid:
    """Use the separator that reveals a header, or else the one that splits most lines alike."""
    check_line_lengths(name, lines)
    if declared := DELIMITER_LINE.fullmatch(lines[0]):
        lines[0] = ""
    if CODE_FENCE.fullmatch(lines[0]):
        lines = ["" if CODE_FENCE.fullmatch(line) else line for line in lines]
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    sample = lines[first : first + 4 * ROWS_SEARCHED]
    present = [mark for mark in "\t;,|" if any(mark in line for line in sample)]
    options = []
    for delimiter in declared[1] if declared else present or "\t":
        grid = from_lines(name, sample, delimiter, sample=True)
        layout = finder.find(grid)
        fields = len(layout.places) if layout else 0
        named = fields if layout and layout.has_header else 0
        cell_counts = [len(column) - column.null_count for column in grid.columns[1:]]
        alike = max((more - fewer for more, fewer in pairwise([*cell_counts, 0])), default=0)
        verbatim = delimiter == "\t" and bool(layout and layout.form and layout.form.verbatim)
        options.append(((named, fields > 1, alike), delimiter, verbatim))
    _, delimiter, verbatim = max(options, key=lambda option: option[0])
    return from_lines(name, lines, delimiter, verbatim=verbatim)
