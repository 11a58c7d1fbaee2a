"""The rows that commands write, as columns of plain Python values."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, TypeAlias

from lexstore.errors import LexstoreError
from lexstore.tabular.names import distinct_names

if TYPE_CHECKING:
    import pyarrow as pa

ROWS_PER_BLOCK = 50_000

Writable: TypeAlias = "Rows | pa.Table | Sequence[Any]"
Columns: TypeAlias = "dict[str, list[Any] | pa.ChunkedArray]"


@dataclasses.dataclass(frozen=True)
class Rows:
    """A small result. Importing Arrow for it would take longer than a lookup does."""

    columns: Sequence[str]
    records: Sequence[Sequence[Any]]

    @classmethod
    def of(cls, kind: type[Any], items: Iterable[Any]) -> "Rows":
        """One row for each instance of the dataclass `kind`."""
        names = [field.name for field in dataclasses.fields(kind)]
        return cls(names, [[getattr(item, name) for name in names] for item in items])

    def to_arrow(self) -> "pa.Table":
        return as_arrow(as_columns(self))


def as_columns(rows: Writable) -> Columns:
    """The names are made distinct, since JSON and Parquet would lose a repeated one."""
    if isinstance(rows, Sequence):
        rows = Rows.of(type(rows[0]), rows) if rows else Rows([], [])
    if isinstance(rows, Rows):
        names = distinct_names(rows.columns)
        return {name: [row[place] for row in rows.records] for place, name in enumerate(names)}
    return dict(zip(distinct_names(rows.column_names), rows.columns, strict=True))


def as_arrow(columns: Columns) -> "pa.Table":
    import pyarrow as pa

    return pa.table({name: _arrow_values(values) for name, values in columns.items()})


def blocks(columns: Columns) -> Iterator[list[list[Any]]]:
    """Some rows at a time, as a list for each column, so that a large table needs little memory."""
    for start in range(0, max(map(len, columns.values()), default=0), ROWS_PER_BLOCK):
        yield [python_values(column[start : start + ROWS_PER_BLOCK]) for column in columns.values()]


def python_values(column: "list[Any] | pa.ChunkedArray") -> list[Any]:
    if isinstance(column, list):
        return column
    import pyarrow as pa

    if pa.types.is_interval(column.type):
        return [span and _interval_text(*span) for span in column.to_pylist()]
    if column.type == pa.binary():
        return [None if blob is None else blob.hex() for blob in column.to_pylist()]
    # Widened directly, 0.1 would be written as 0.10000000149011612.
    if column.type == pa.float32():
        column = column.cast(pa.string()).cast(pa.float64())
    elif column.type.num_fields == 1 and getattr(column.type, "value_type", "null") == pa.float32():
        column = column.cast(pa.list_(pa.string())).cast(pa.list_(pa.float64()))
    maps = "lossy" if "map<" in str(column.type) else None
    try:
        return list(column.to_pylist(maps_as_pydicts=maps))
    except (OverflowError, ValueError) as error:
        raise _unwritable(error) from error


def as_text(value: Any) -> str:
    """A list of words reads `a; b`; anything nested more deeply is JSON; NULL is empty."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        return "; ".join(value)
    if isinstance(value, list | tuple | Mapping) or dataclasses.is_dataclass(value):
        return next(as_json([value]))
    return str(value)


def as_json(values: Iterable[Any]) -> Iterator[str]:
    """Each value as one line of JSON, in which NaN and infinity are null."""
    from msgspec import json

    encoder = json.Encoder(enc_hook=_builtin, decimal_format="number")
    try:
        for value in values:
            yield json.format(encoder.encode(value), indent=0).decode()
    except (TypeError, ValueError) as error:
        raise _unwritable(error) from error


def _builtin(value: Any) -> Any:
    """What JSON and Arrow are given in place of a NumPy value or another type that they lack."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _arrow_values(values: "list[Any] | pa.ChunkedArray") -> "pa.Array":
    import pyarrow as pa
    from msgspec import to_builtins

    if not isinstance(values, list):
        return values
    try:
        array = pa.array(to_builtins(values, builtin_types=[date, datetime], enc_hook=_builtin))
    except (pa.ArrowException, OverflowError):
        return pa.array([None if value is None else as_text(value) for value in values])
    return array.cast("string") if array.type == pa.null() else array


def _interval_text(months: int, days: int, nanoseconds: int) -> str:
    parts = {"months": months, "days": days, "seconds": nanoseconds / 1e9}
    return " ".join(f"{count:.15g} {unit}" for unit, count in parts.items() if count) or "0 seconds"


def _unwritable(error: Exception) -> LexstoreError:
    return LexstoreError(f"A value cannot be written ({error}). Cast its column to text.")
