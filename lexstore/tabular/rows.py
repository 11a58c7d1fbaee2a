"""The shapes that rows arrive in, and the one shape that the writers read."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from lexstore.errors import LexstoreError
from lexstore.tabular.cells import as_text
from lexstore.tabular.names import distinct_names

if TYPE_CHECKING:
    import pyarrow as pa

ROWS_PER_BLOCK = 50_000

Block: TypeAlias = list[Sequence[Any]]
"""Some consecutive rows, as one sequence of Python values for each column."""


@dataclasses.dataclass(frozen=True)
class Rows:
    """Column names and tuples: a table that needs no Arrow, and so no slow import."""

    columns: Sequence[str]
    records: Sequence[Sequence[Any]]

    @classmethod
    def of(cls, kind: type[Any], items: Iterable[Any]) -> Rows:
        """One row for each instance of the dataclass `kind`."""
        names = [field.name for field in dataclasses.fields(kind)]
        return cls(names, [[getattr(item, name) for name in names] for item in items])

    def __len__(self) -> int:
        return len(self.records)

    @property
    def column_names(self) -> list[str]:
        return list(self.columns)

    def select(self, names: Sequence[str]) -> Rows:
        places = [self.columns.index(name) for name in names]
        return Rows(names, [[record[place] for place in places] for record in self.records])

    def rename_columns(self, names: Sequence[str]) -> Rows:
        return Rows(names, self.records)

    def to_arrow(self) -> pa.Table:
        import pyarrow as pa

        columns = list(zip(*self.records, strict=True)) or [() for _ in self.columns]
        return pa.table(list(map(_arrow_values, columns)), names=self.column_names)


Tabular: TypeAlias = "Rows | pa.Table"
Writable: TypeAlias = "Rows | pa.Table | Sequence[Any]"


def as_tabular(rows: Writable) -> Tabular:
    """Give the rows distinct column names, since JSON and Parquet would lose a repeated one."""
    if isinstance(rows, Sequence):
        rows = Rows.of(type(rows[0]), rows) if rows else Rows([], [])
    return rows.rename_columns(distinct_names(rows.column_names))


def _arrow_values(values: Sequence[Any]) -> pa.Array:
    import pyarrow as pa

    try:
        array = pa.array(list(map(_without_dataclasses, values)))
    except (pa.ArrowException, OverflowError):
        return pa.array([None if value is None else as_text(value) for value in values])
    return array.cast("string") if array.type == pa.null() else array


def _without_dataclasses(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_without_dataclasses, value))
    is_instance = dataclasses.is_dataclass(value) and not isinstance(value, type)
    return dataclasses.asdict(value) if is_instance else value


def is_worth_showing(table: Tabular, name: str) -> bool:
    if name not in table.column_names:
        return False
    values = (value for (column,) in blocks(table.select([name])) for value in column)
    return not len(table) or any(value is not None for value in values)


def blocks(table: Tabular) -> Iterator[Block]:
    for start in range(0, len(table), ROWS_PER_BLOCK):
        if isinstance(table, Rows):
            yield list(zip(*table.records[start : start + ROWS_PER_BLOCK], strict=True))
        else:
            yield [_python_values(column) for column in table.slice(start, ROWS_PER_BLOCK).columns]


def _python_values(column: pa.ChunkedArray) -> Sequence[Any]:
    import pyarrow as pa

    if pa.types.is_interval(column.type):
        return [span and _interval_text(*span) for span in column.to_pylist()]
    # Widened directly, 0.1 would be written as 0.10000000149011612.
    if column.type == pa.float32():
        column = column.cast(pa.string()).cast(pa.float64())
    elif column.type.num_fields == 1 and getattr(column.type, "value_type", "null") == pa.float32():
        column = column.cast(pa.list_(pa.string())).cast(pa.list_(pa.float64()))
    try:
        return list(
            column.to_pylist(maps_as_pydicts="lossy" if "map<" in str(column.type) else None)
        )
    except (OverflowError, ValueError) as error:
        raise LexstoreError(
            f"A value of type {column.type} cannot be written ({error}). Cast its column to text."
        ) from error


def _interval_text(months: int, days: int, nanoseconds: int) -> str:
    parts = {"months": months, "days": days, "seconds": nanoseconds / 1e9}
    return " ".join(f"{count:.15g} {unit}" for unit, count in parts.items() if count) or "0 seconds"
