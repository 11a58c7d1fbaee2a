"""The values of the rows that commands write: as Python values, as text and as JSON."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from lexstore.errors import LexstoreError

if TYPE_CHECKING:
    import pyarrow as pa

ROWS_PER_BLOCK = 50_000

Columns: TypeAlias = "Mapping[str, list[Any] | pa.ChunkedArray]"
"""A small result is plain lists, since importing Arrow would slow a lookup by a third."""


def columns_of(kind: type[Any], items: Sequence[Any]) -> dict[str, list[Any]]:
    """A column for each field of the dataclass `kind`, even if there are no items."""
    names = [field.name for field in dataclasses.fields(kind)]
    return {name: [getattr(item, name) for item in items] for name in names}


def row_count(columns: Columns) -> int:
    return max(map(len, columns.values()), default=0)


def blocks(columns: Columns) -> Iterator[list[list[Any]]]:
    """Some rows at a time, as a list for each column, so that a large table needs little memory."""
    for start in range(0, row_count(columns), ROWS_PER_BLOCK):
        yield [python_values(column[start : start + ROWS_PER_BLOCK]) for column in columns.values()]


def python_values(column: "list[Any] | pa.ChunkedArray") -> list[Any]:
    if isinstance(column, list):
        return column
    import pyarrow as pa

    if pa.types.is_interval(column.type):
        return [span and _interval_text(*span) for span in column.to_pylist()]
    if column.type == pa.binary():
        return [None if blob is None else blob.hex() for blob in column.to_pylist()]
    # Widened directly, a 32-bit 0.1 would be written as 0.10000000149011612.
    if column.type == pa.float32():
        column = column.cast(pa.string()).cast(pa.float64())
    elif column.type.num_fields == 1 and getattr(column.type, "value_type", "null") == pa.float32():
        column = column.cast(pa.list_(pa.string())).cast(pa.list_(pa.float64()))
    maps = "lossy" if "map<" in str(column.type) else None
    try:
        return list(column.to_pylist(maps_as_pydicts=maps))
    except (OverflowError, ValueError) as error:
        raise unwritable(error) from error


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

    encoder = json.Encoder(enc_hook=as_builtin, decimal_format="number")
    try:
        for value in values:
            yield json.format(encoder.encode(value), indent=0).decode()
    except (TypeError, ValueError) as error:
        raise unwritable(error) from error


def as_builtin(value: Any) -> Any:
    """Convert a value that JSON or Parquet cannot hold, such as a NumPy one, to a built-in type."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def unwritable(error: Exception) -> LexstoreError:
    return LexstoreError(f"A value cannot be written ({error}). Cast its column to text.")


def _interval_text(months: int, days: int, nanoseconds: int) -> str:
    parts = {"months": months, "days": days, "seconds": nanoseconds / 1e9}
    return " ".join(f"{count:.15g} {unit}" for unit, count in parts.items() if count) or "0 seconds"
