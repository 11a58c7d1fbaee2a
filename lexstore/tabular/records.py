"""The cells of data that has a structure of its own: frames, lists of records and JSON."""

import dataclasses
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

from lexstore.errors import LexstoreError
from lexstore.limits import check_line_lengths, check_table_size
from lexstore.tabular.grid import TEXT_TYPES, Grid, cell_text
from lexstore.tabular.names import name_key

# Matches JSON Lines: one line ends a value, and the next starts another with no comma between.
JSON_LINES_START = re.compile(r'\s*+.*[]}"][ \t]*\n\s*[^]},:\s]')
PANDAS_INDEX = "__index_level_"


def from_python(name: str, data: Any, unit: str = "row") -> Grid:
    if hasattr(data, "__arrow_c_stream__") and not hasattr(data, "dtype"):
        try:
            table = pa.table(data)
        except (pa.ArrowException, ValueError):
            # pandas allows columns of mixed types, and Arrow does not.
            return _from_columns(name, [(key, cells.tolist()) for key, cells in data.items()])
        return _from_columns(name, list(zip(table.column_names, table.columns, strict=True)))
    if isinstance(data, Mapping):
        return _from_mapping(name, data)
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise LexstoreError(
            f"Cannot read rows from {type(data).__name__}. Give a file's path, an Arrow table, a "
            "pandas or Polars frame, or a list of dicts or tuples."
        )
    return from_records(name, list(data), unit)


def from_json(name: str, text: str) -> Grid:
    """One JSON value, or one on each line."""
    if not JSON_LINES_START.match(text):
        value = _parsed_json(name, text, 1)
        return from_python(name, value if isinstance(value, list | dict) else [value], "record")
    check_line_lengths(name, lines := text.split("\n"))
    numbers = [number for number, line in enumerate(lines, start=1) if line.strip()]
    records = [_parsed_json(name, lines[number - 1], number) for number in numbers]
    return from_records(name, records, "line", numbers)


def from_records(name: str, records: Sequence[Any], unit: str, lines: Sequence[int] = ()) -> Grid:
    """From dicts or tuples. `lines` says where in a file each began; by default they count up."""
    records = list(map(_as_dict_or_tuple, records))
    numbers = np.asarray(lines, np.int64) if lines else np.arange(1, len(records) + 1)
    named = [isinstance(record, dict) for record in records]
    if not any(named):
        check_table_size(name, len(records), width := max(map(len, records), default=0))
        cells = [[row[n] if n < len(row) else None for row in records] for n in range(width)]
        return Grid(name, list(map(_array, cells)), numbers, unit)
    if not all(named):
        raise LexstoreError(
            f"{name}, {unit} {numbers[named.index(False)]}: this has no named fields, and others "
            "have. Give every record the same form."
        )
    records, keys = _with_keys_spelled_alike(records)
    check_table_size(name, len(records), len(keys))
    columns = [_array([record.get(key) for record in records]) for key in keys]
    return Grid(name, columns, numbers, unit, list(map(str, keys)))


def _parsed_json(name: str, text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line, reason = first_line + error.lineno - 1, f"at character {error.colno}: {error.msg}"
    except (ValueError, RecursionError):
        line, reason = first_line, "it is nested too deeply, or holds too long a number"
    raise LexstoreError(f"{name}, line {line}: not valid JSON ({reason}). Correct it there.")


def _from_mapping(name: str, data: Mapping[Any, Any]) -> Grid:
    """Records under one key, a list for each column, or one record."""
    lists = [value for value in data.values() if isinstance(value, list | tuple)]
    wrapped = [value for value in lists if value and all(isinstance(r, Mapping) for r in value)]
    if len(wrapped) > 1:
        raise LexstoreError(f"{name} holds {len(wrapped)} lists of records. Give one at a time.")
    if not wrapped and len(lists) == len(data) and len(set(map(len, lists))) == 1:
        return _from_columns(name, list(data.items()))
    return from_records(name, wrapped[0] if wrapped else [data], "record")


def _from_columns(name: str, columns: Sequence[tuple[Any, Any]]) -> Grid:
    """Columns called 0, 1, 2 and so on, as pandas calls them by default, have no names."""
    count = len(columns[0][1]) if columns else 0
    check_table_size(name, count, len(columns))
    columns = [(key, cells) for key, cells in columns if not str(key).startswith(PANDAS_INDEX)]
    names = [str(key) for key, _ in columns]
    header = None if names == list(map(str, range(len(names)))) else names
    return Grid(name, [_array(c) for _, c in columns], np.arange(1, count + 1), "row", header)


def _with_keys_spelled_alike(records: list[Any]) -> tuple[list[Any], list[Any]]:
    """'Term' in one record and 'term' in another are one column, unless some record has both."""
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    first: dict[str, Any] = {}
    spelling = {key: first.setdefault(name_key(str(key)), key) for key in keys}
    if len(first) < len(keys):
        alike = [{spelling[key]: value for key, value in each.items()} for each in records]
        if list(map(len, alike)) == list(map(len, records)):
            return alike, list(first.values())
    return records, keys


def _as_dict_or_tuple(record: Any) -> Any:
    if type(record) in (dict, tuple, list):
        return record
    if isinstance(record, Mapping):
        return dict(record)
    if hasattr(record, "_asdict"):
        return record._asdict()
    if dataclasses.is_dataclass(record) and not isinstance(record, type):
        return dataclasses.asdict(record)
    is_row = isinstance(record, Iterable) and not isinstance(record, str)
    return tuple(record) if is_row else (record,)


def _array(cells: Sequence[Any] | pa.ChunkedArray) -> pa.Array:
    """The cells as an Arrow array, with every library's text type converted to `pa.string()`."""
    if not isinstance(cells, pa.ChunkedArray):
        with suppress(pa.ArrowException, OverflowError, TypeError):
            array = pa.array(cells, from_pandas=True)
            # Neither DuckDB nor Parquet can hold the type that JSON's {} becomes.
            if "struct<>" not in str(array.type):
                return _array(pa.chunked_array(array))
        return pa.array([cell_text(value) or None for value in cells], pa.string())
    if pa.types.is_dictionary(cells.type):
        if cells.type.value_type in TEXT_TYPES:
            cells = cells.cast(pa.dictionary(cells.type.index_type, pa.string()))
        cells = cells.cast(cells.type.value_type)
    if cells.type in (*TEXT_TYPES, pa.null()):
        cells = cells.cast(pa.string())
    # Polars uses string views inside nested types, which Arrow's `take` does not support.
    return pa.array(cells.to_pylist()) if "_view" in str(cells.type) else cells.combine_chunks()
