"""Reading and writing Parquet."""

from datetime import date, datetime
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from lexstore.tabular.rows import Columns, as_builtin, as_text, unwritable


def write_parquet(columns: Columns, file: BinaryIO) -> None:
    table = pa.table({name: _as_arrow(values) for name, values in columns.items()})
    try:
        pq.write_table(table, file, compression="zstd")
    except pa.ArrowNotImplementedError as error:
        raise unwritable(error) from error


def _as_arrow(values: list[Any] | pa.ChunkedArray) -> pa.Array:
    """A list of mixed types, or of none, becomes text."""
    if not isinstance(values, list):
        return values
    from msgspec import to_builtins

    try:
        array = pa.array(to_builtins(values, builtin_types=[date, datetime], enc_hook=as_builtin))
    except (pa.ArrowException, OverflowError):
        return pa.array([None if value is None else as_text(value) for value in values])
    return array.cast("string") if array.type == pa.null() else array
