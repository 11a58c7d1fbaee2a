"""Grids from data that has a structure of its own: frames, lists of records, JSON and Parquet."""

import dataclasses
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexstore.errors import LexstoreError
from lexstore.limits import check_expanded_size, check_line_lengths
from lexstore.tabular.grid import Grid, cell_text, check_size
from lexstore.tabular.names import name_key

TEXT_TYPES = (pa.string(), pa.large_string())
PANDAS_INDEX = "__index_level_"


def from_python(name: str, data: Any) -> Grid:
    if hasattr(data, "__arrow_c_stream__") and not hasattr(data, "dtype"):
        try:
            return from_arrow(name, pa.table(data))
        except (pa.ArrowException, ValueError):
            # pandas allows columns of mixed types, and Arrow does not.
            return _from_columns(name, [(key, cells.tolist()) for key, cells in data.items()])
    if isinstance(data, Mapping):
        return _from_mapping(name, data)
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise LexstoreError(
            f"Cannot read rows from {type(data).__name__}. Give a file's path, an Arrow table, a "
            "pandas or Polars frame, or a list of dicts or tuples."
        )
    records = list(data)
    return _from_records(name, records, range(1, len(records) + 1), "row")


def from_arrow(name: str, table: pa.Table) -> Grid:
    check_size(name, table.num_rows, table.num_columns)
    kept = [n for n, column in enumerate(table.column_names) if not column.startswith(PANDAS_INDEX)]
    header = [table.column_names[place] for place in kept]
    columns = [_plain(table.column(place)) for place in kept]
    unnamed = header == [str(place) for place in range(len(header))]
    return Grid(name, columns, np.arange(1, len(table) + 1), "row", None if unnamed else header)


def from_parquet(name: str, data: bytes) -> Grid:
    import pyarrow.parquet as pq

    try:
        metadata = pq.read_metadata(pa.BufferReader(data))
        check_size(name, metadata.num_rows, metadata.num_columns)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        check_expanded_size(name, sum(group.total_byte_size for group in groups))
        names = [
            field.name for field in metadata.schema.to_arrow_schema() if field.type in TEXT_TYPES
        ]
        table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=names).read()
        table.validate(full=True)
        chunks = (chunk for column in table.columns for chunk in column.chunks)
        check_expanded_size(name, sum(map(_expanded_size, chunks)))
        return from_arrow(name, table)
    except (pa.ArrowException, OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise LexstoreError(
            f"{name} is a damaged Parquet file ({reason}). Export it again."
        ) from error


def _expanded_size(chunk: pa.Array) -> int:
    """Parquet stores a repeated text once."""
    if not pa.types.is_dictionary(chunk.type) or chunk.type.value_type not in TEXT_TYPES:
        return int(chunk.nbytes)
    return int(pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices), min_count=0).as_py())


def from_json(name: str, text: str) -> Grid:
    """One JSON value, or one on each line."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        if not isinstance(error, json.JSONDecodeError) or error.msg != "Extra data":
            raise _not_json(name, getattr(error, "lineno", 1), error) from error
        return _from_json_lines(name, text.split("\n"))
    if isinstance(value, dict):
        return _from_mapping(name, value)
    records = value if isinstance(value, list) else [value]
    return _from_records(name, records, range(1, len(records) + 1), "record")


def _from_json_lines(name: str, lines: Sequence[str]) -> Grid:
    check_line_lengths(name, lines)
    records = {}
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                records[number] = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise _not_json(name, number, error) from error
    return _from_records(name, list(records.values()), list(records), "line")


def _not_json(name: str, line: int, error: Exception) -> LexstoreError:
    reason = "it is nested too deeply, or holds too long a number"
    if isinstance(error, json.JSONDecodeError):
        reason = f"at character {error.colno}: {error.msg}"
    return LexstoreError(f"{name}, line {line}: not valid JSON ({reason}). Correct it there.")


def _from_mapping(name: str, data: Mapping[Any, Any]) -> Grid:
    """Records under one key, a list for each column, or one record."""
    lists = [value for value in data.values() if isinstance(value, list | tuple)]
    wrapped = [value for value in lists if value and all(isinstance(r, Mapping) for r in value)]
    if len(wrapped) > 1:
        raise LexstoreError(f"{name} holds {len(wrapped)} lists of records. Give one at a time.")
    if wrapped:
        return _from_records(name, wrapped[0], range(1, len(wrapped[0]) + 1), "record")
    if len(lists) == len(data) and len(set(map(len, lists))) == 1:
        return _from_columns(name, list(data.items()))
    return _from_records(name, [data], [1], "record")


def _from_columns(name: str, columns: Sequence[tuple[Any, Sequence[Any]]]) -> Grid:
    arrays = [_array(cells) for _, cells in columns]
    return from_arrow(name, pa.table(arrays, [str(key) for key, _ in columns]))


def _from_records(name: str, records: Sequence[Any], lines: Sequence[int], unit: str) -> Grid:
    records = list(map(_as_mapping_or_row, records))
    named = [isinstance(record, Mapping) for record in records]
    if any(named) and not all(named):
        raise LexstoreError(
            f"{name}, {unit} {lines[named.index(False)]}: this has no named fields, and others "
            "have. Give every record the same form."
        )
    if not any(named):
        width = max(map(len, records), default=0)
        check_size(name, len(records), width)
        cells = [[row[n] if n < len(row) else None for row in records] for n in range(width)]
        return Grid(name, list(map(_array, cells)), np.asarray(lines, dtype=np.int64), unit)
    spellings = _spellings(records)
    check_size(name, len(records), len(spellings))
    columns = [_array(_values(records, keys)) for keys in spellings]
    header = [str(keys[0]) for keys in spellings]
    return Grid(name, columns, np.asarray(lines, dtype=np.int64), unit, header)


def _spellings(records: Sequence[Mapping[Any, Any]]) -> list[list[Any]]:
    """The keys of each column: 'Term' in one record and 'term' in another are one column's."""
    shapes = dict.fromkeys(map(tuple, records))
    columns: dict[str, list[Any]] = {}
    for key in dict.fromkeys(key for shape in shapes for key in shape):
        column = name_key(str(key))
        if any(
            key in shape and other in shape for other in columns.get(column, ()) for shape in shapes
        ):
            column = f" {key}"
        columns.setdefault(column, []).append(key)
    return list(columns.values())


def _values(records: Sequence[Mapping[Any, Any]], keys: Sequence[Any]) -> list[Any]:
    values = [record.get(keys[0]) for record in records]
    for key in keys[1:]:
        values = [record.get(key, value) for record, value in zip(records, values, strict=True)]
    return values


def _as_mapping_or_row(record: Any) -> Any:
    if type(record) in (dict, tuple, list) or isinstance(record, Mapping):
        return record
    if hasattr(record, "_asdict"):
        return record._asdict()
    if dataclasses.is_dataclass(record) and not isinstance(record, type):
        return dataclasses.asdict(record)
    return (
        list(record) if isinstance(record, Iterable) and not isinstance(record, str) else [record]
    )


def _array(values: Sequence[Any]) -> pa.Array:
    try:
        array = _plain(pa.array(values, from_pandas=True))
    except (pa.ArrowException, OverflowError, TypeError):
        array = None
    # Neither DuckDB nor Parquet can hold the type that JSON's {} becomes.
    if array is None or "struct<>" in str(array.type):
        return pa.array([cell_text(value) or None for value in values], pa.string())
    return array


def _plain(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """One array, with the several ways that libraries have of holding text made into one."""
    if pa.types.is_dictionary(column.type):
        values = column.type.value_type
        if pa.types.is_string_view(values):
            column = column.cast(pa.dictionary(column.type.index_type, pa.string()))
        column = column.cast(column.type.value_type)
    if column.type in (pa.large_string(), pa.string_view(), pa.null()):
        column = column.cast(pa.string())
    elif "_view" in str(column.type):
        # Polars nests text in a form from which Arrow cannot take rows.
        return pa.array(column.to_pylist())
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
