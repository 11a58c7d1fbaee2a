"""From a path, standard input or Python data to a grid of cells."""

import gzip
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeAlias

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_EXPANDED_BYTES, check_expanded_size, check_table_size
from lexstore.progress import warn
from lexstore.tabular.arguments import parse_path
from lexstore.tabular.decoding import decode
from lexstore.tabular.delimited import from_text
from lexstore.tabular.documents import refuse_document
from lexstore.tabular.grid import Grid
from lexstore.tabular.layout import Finder
from lexstore.tabular.names import split_sheet
from lexstore.tabular.records import from_json, from_python

# What messages and the history call a table that has no file name.
PYTHON_ROWS, STANDARD_INPUT = "the rows given", "standard input"

JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])')
CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)

Converter: TypeAlias = Callable[[str, bytes], Grid | None]
"""Reads a non-tabular format: takes a file's name and bytes, and returns cells or else None."""


def read_cells(source: Any, finder: Finder, convert: Converter | None = None) -> Grid:
    """A file's format is told from its content, since suffixes are often wrong or missing.

    Of several sheets or possible separators, the one in which `finder` sees most columns is taken.
    """
    if isinstance(source, Grid):
        return source
    if not isinstance(source, str | os.PathLike):
        grid = from_python(PYTHON_ROWS, source)
        # Blank rows in a file are skipped silently, but a program may expect one answer per row.
        if len(blank := (~grid.filled).nonzero()[0]):
            warn(f"Skipped blank rows: {len(blank):,}. The first is at {grid.where(blank[0])}.")
        return grid
    path, sheet = split_sheet(source)
    name = STANDARD_INPUT if path == "-" else path
    data = read_bytes(name, path)
    if convert and (converted := convert(name, data)) is not None:
        return converted
    refuse_document(name, data)
    if data.startswith((b"PAR1\x15", b"PAR1\x00")) or data[:4] == data[-4:] == b"PAR1":
        from lexstore.tabular.parquet import read_parquet

        with _unpacking(name, "a Parquet file"):
            return from_python(name, read_parquet(name, data))
    if data.startswith(b"PK\x03\x04"):
        from lexstore.tabular.workbook import from_workbook

        with _unpacking(name, "an xlsx workbook"):
            return from_workbook(name, data, sheet, finder)
    text = decode(name, data)
    check_table_size(name, text.count("\n"), 1)
    if CODE_FENCE.match(text):
        text = CODE_FENCE.sub("", text)
    if text.strip() and (JSON_START.match(text) or Path(name).suffix.lower() in JSON_SUFFIXES):
        return from_json(name, text)
    return from_text(name, text, finder)


def read_bytes(name: str, path: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else parse_path(path).open("rb") as file:
            data = file.read(MAX_EXPANDED_BYTES + 1)
    except OSError as error:
        raise LexstoreError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
    check_expanded_size(name, len(data))
    if not data.startswith(b"\x1f\x8b"):
        return data
    with _unpacking(name, "a gzip file"), gzip.open(io.BytesIO(data)) as unpacked:
        # Seeking measures the content without holding it in memory.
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
