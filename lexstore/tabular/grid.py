"""A table's cells before anything is known of their meaning."""

from __future__ import annotations

import datetime
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_TABLE_CELLS, MAX_TABLE_COLUMNS

SPACES = " \t\n\r\f\v\xa0\u2002\u2003\u2009\u200b\u202f\u2060\u3000\ufeff"


@dataclass(frozen=True)
class Grid:
    """`header` is None where the source has no names for its columns but those in its cells."""

    name: str
    columns: Sequence[pa.Array]
    lines: NDArray[np.int64]
    unit: str = "row"
    header: Sequence[str] | None = None

    @classmethod
    def of_rows(
        cls, name: str, rows: Sequence[Sequence[str]] | pa.Array, lines: Any, unit: str = "row"
    ) -> Grid:
        """From rows of text, of any lengths."""
        if not isinstance(rows, pa.Array):
            rows = pa.array(rows, pa.list_(pa.string()))
        offsets = rows.offsets.to_numpy()
        widths = np.diff(offsets)
        width = int(widths.max(initial=0))
        check_size(name, len(rows), width)
        columns = [
            rows.values.take(pa.array(offsets[:-1] + place, mask=widths <= place))
            for place in range(width)
        ]
        return cls(name, columns, np.asarray(lines, dtype=np.int64), unit)

    def __len__(self) -> int:
        return len(self.lines)

    def where(self, row: int | np.intp) -> str:
        return f"{self.name}, {self.unit} {self.lines[row]}"

    def first_rows(self, count: int) -> list[list[str]]:
        columns = [as_text(column[:count]).fill_null("").to_pylist() for column in self.columns]
        return [list(row) for row in zip(*columns, strict=True)]

    def filled(self) -> NDArray[np.bool_]:
        """Which rows hold something."""
        filled = np.zeros(len(self), dtype=bool)
        for column in self.columns:
            filled |= is_filled(column)
            if filled.all():
                break
        return filled

    def take(self, rows: NDArray[np.int64]) -> Grid:
        columns = [column.take(rows) for column in self.columns]
        return Grid(self.name, columns, self.lines[rows], self.unit, self.header)


def check_size(name: str, rows: int, columns: int) -> None:
    if rows * columns > MAX_TABLE_CELLS or columns > MAX_TABLE_COLUMNS:
        raise LexstoreError(
            f"{name} has {rows:,} rows and {columns:,} columns, and the limits are "
            f"{MAX_TABLE_COLUMNS:,} columns and {MAX_TABLE_CELLS:,} cells. Split it, or remove "
            "the cells that are not needed."
        )


def is_filled(column: pa.Array) -> NDArray[np.bool_]:
    if pa.types.is_string(column.type):
        return as_mask(pc.not_equal(trimmed(column), ""))
    return ~as_mask(column.is_null(nan_is_null=True))


def trimmed(column: pa.Array) -> pa.Array:
    return pc.utf8_trim(column, SPACES)


def as_mask(truths: pa.Array) -> NDArray[np.bool_]:
    return np.asarray(truths.fill_null(False), dtype=bool)


def as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_string(column.type):
        return column
    if pa.types.is_integer(column.type) or pa.types.is_large_string(column.type):
        return pc.cast(column, pa.string())
    return pa.array(map(cell_text, column.to_pylist()), pa.string(), size=len(column))


def cell_text(value: Any) -> str:
    """What was typed, as far as a number or a date still tells."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case float() if math.isnan(value):
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case bytes():
            return value.decode()
        case datetime.datetime() if value.time() == datetime.time.min:
            return value.date().isoformat()
        case list() | tuple():
            return "; ".join(map(cell_text, value))
    return str(value)
