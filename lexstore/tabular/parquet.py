"""Reading and writing Parquet."""

from datetime import date, datetime
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from msgspec import to_builtins

from lexstore.limits import check_expanded_size, check_table_size
from lexstore.tabular.grid import TEXT_TYPES
from lexstore.tabular.rows import Columns, as_builtin, as_text, unwritable


def read_parquet(name: str, data: bytes) -> pa.Table:
    metadata = pq.read_metadata(pa.BufferReader(data))
    check_table_size(name, metadata.num_rows, metadata.num_columns)
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    check_expanded_size(name, sum(group.total_byte_size for group in groups))
    # Parquet stores a repeated string once, so a small file can expand hugely. Text columns are
    # read dictionary-encoded, so that their full size can be checked before they are expanded.
    names = [field.name for field in metadata.schema.to_arrow_schema() if field.type in TEXT_TYPES]
    table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=names).read()
    table.validate(full=True)
    check_expanded_size(name, sum(_size(chunk) for column in table for chunk in column.chunks))
    return table


def write_parquet(columns: Columns, file: BinaryIO) -> None:
    table = pa.table({name: _as_arrow(values) for name, values in columns.items()})
    try:
        pq.write_table(table, file, compression="zstd")
    except pa.ArrowNotImplementedError as error:
        raise unwritable(error) from error


def _size(chunk: pa.Array) -> int:
    if not pa.types.is_dictionary(chunk.type) or chunk.type.value_type not in TEXT_TYPES:
        return int(chunk.nbytes)
    return int(pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices), min_count=0).as_py())


def _as_arrow(values: list[Any] | pa.ChunkedArray) -> pa.Array:
    """The values as an Arrow array. A list of mixed types, or of only None, becomes text."""
    if not isinstance(values, list):
        return values
    try:
        array = pa.array(to_builtins(values, builtin_types=[date, datetime], enc_hook=as_builtin))
    except (pa.ArrowException, OverflowError):
        return pa.array([None if value is None else as_text(value) for value in values])
    return array.cast("string") if array.type == pa.null() else array
