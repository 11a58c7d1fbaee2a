"""A table's cells before anything is known of their meaning. Every source of rows makes one."""

import datetime
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexstore.limits import check_table_size
from lexstore.tabular.rows import as_text
from lexstore.tabular.values import tidy

ROWS_SEARCHED = 60
"""How many rows are looked at to find the header and the form of a table."""
TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view())
SPACES = " \t\n\r\f\v\xa0\u2002\u2003\u2009\u200b\u202f\u2060\u3000\ufeff"


@dataclass(frozen=True)
class Grid:
    """`lines` numbers the rows for messages, and `unit` says what those numbers count."""

    name: str
    columns: Sequence[pa.Array]
    lines: NDArray[np.int64]
    unit: str = "row"
    header: Sequence[str] | None = None
    """The names of the columns, if the source keeps them apart from its cells."""
    structured: bool = True
    """Whether the rows come from a program, and so have no title rows or unrecognised header."""
    delimiter: str = ""
    """What separates the cells, if they were lines of text."""

    @classmethod
    def of_text(cls, name: str, rows: Any, lines: Sequence[int], unit: str) -> "Grid":
        """From rows of text as a person laid them out, which may differ in length."""
        rows = pa.array(rows, pa.list_(pa.string()))
        width = pc.max(pc.list_value_length(rows)).as_py() or 0
        check_table_size(name, len(rows), width)
        cells = pc.list_slice(rows, 0, width or 1, return_fixed_size_list=True).values
        columns = [cells[place::width] for place in range(width)]
        return cls(name, columns, np.asarray(lines, np.int64), unit, structured=False)

    def __len__(self) -> int:
        return len(self.lines)

    def where(self, row: int | np.intp) -> str:
        return f"{self.name}, {self.unit} {self.lines[row]}"

    def take(self, rows: NDArray[np.int64]) -> "Grid":
        columns = [column.take(rows) for column in self.columns]
        return replace(self, columns=columns, lines=self.lines[rows])

    def text_rows(self, rows: NDArray[np.int64]) -> dict[int, list[str]]:
        columns = [texts(column).fill_null("").to_pylist() for column in self.take(rows).columns]
        return {int(n): list(map(tidy, row)) for n, *row in zip(rows, *columns, strict=True)}

    @cached_property
    def first_rows(self) -> dict[int, list[str]]:
        """The first non-blank rows, keyed by row index. A gap in the keys marks a blank row."""
        return self.text_rows(self.filled.nonzero()[0][:ROWS_SEARCHED])

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """Which rows hold something."""
        filled = np.zeros(len(self), dtype=bool)
        for column in self.columns:
            if not filled.all():
                filled |= is_filled(column)
        return filled


def is_filled(column: pa.Array) -> NDArray[np.bool_]:
    if pa.types.is_string(column.type):
        return as_mask(pc.not_equal(pc.utf8_trim(column, SPACES), ""))
    return ~as_mask(column.is_null(nan_is_null=True))


def as_mask(truths: pa.Array) -> NDArray[np.bool_]:
    return np.asarray(truths.fill_null(False), dtype=bool)


def texts(column: pa.Array) -> pa.Array:
    if pa.types.is_string(column.type) or pa.types.is_integer(column.type):
        return column.cast(pa.string())
    return pa.array(map(cell_text, column.to_pylist()), pa.string(), size=len(column))


def cell_text(value: Any) -> str:
    """A cell as the user probably typed it: 3.0 gives '3', and a midnight timestamp its date."""
    match value:
        case float() if math.isnan(value):
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case bytes():
            return value.decode()
        case datetime.datetime() if value.time() == datetime.time.min:
            return value.date().isoformat()
    return as_text(value)
