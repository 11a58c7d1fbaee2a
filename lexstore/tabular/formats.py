"""Writing rows in a chosen format, to standard output or to a file."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias, get_args

from lexstore.db.location import PathLike
from lexstore.errors import LexstoreError, unknown
from lexstore.tabular import terminal, text
from lexstore.tabular.files import Protected, explaining_failure, replacing
from lexstore.tabular.rows import Columns, Writable, as_arrow, as_columns, python_values

Format: TypeAlias = Literal["table", "csv", "tsv", "json", "jsonl", "parquet", "xlsx"]
AnswerFormat: TypeAlias = Literal[Format, "semeval"]

BINARY_FORMATS = ("parquet", "xlsx")
SUFFIXES = {f".{name}": name for name in get_args(Format)} | {
    "": "table",
    ".txt": "table",
    ".tab": "tsv",
    ".ndjson": "jsonl",
    ".pq": "parquet",
}


def choose_format(format: str | None, output: PathLike | None) -> str:
    """The format asked for, else the one that the file's suffix names, else a table."""
    if format is None:
        suffix = Path(output or "").suffix.lower()
        if suffix not in SUFFIXES:
            names = ", ".join(get_args(Format))
            raise LexstoreError(f"{output} does not end in a known format. Add `format=`: {names}.")
        return SUFFIXES[suffix]
    if format not in get_args(AnswerFormat):
        raise unknown("format", format, get_args(Format))
    if format in BINARY_FORMATS and is_standard_output(output) and sys.stdout.isatty():
        raise LexstoreError(f"{format} cannot be shown in a terminal. Add `output=FILE.{format}`.")
    return format


def is_standard_output(output: PathLike | None) -> bool:
    return output is None or str(output) in ("-", "/dev/stdout")


def write_rows(
    rows: Writable,
    format: str | None = None,
    output: PathLike | None = None,
    *,
    protect: Protected = (),
    brief: Sequence[str] | None = None,
    semeval_delimiter: str = "\t",
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Write an Arrow table, `Rows` or a list of dataclasses.

    `protect` lists files that `output` must not replace. `brief` names the columns that the table
    format shows unless they are all NULL. `choices` gives columns of a workbook a drop-down list.
    """
    format, columns = choose_format(format, output), as_columns(rows)
    with _opened(output, protect) as file:
        if format == "parquet":
            _write_parquet(columns, file)
        elif format == "xlsx":
            from lexstore.tabular.xlsx_writer import workbook

            file.write(workbook(columns, choices or {}))
        else:
            writers: dict[str, Callable[[Columns], Iterator[str]]] = {
                "csv": partial(text.delimited_lines, delimiter=","),
                "tsv": partial(text.delimited_lines, delimiter="\t"),
                "json": text.json_array,
                "jsonl": text.json_lines,
                "semeval": partial(text.answer_lines, delimiter=semeval_delimiter),
                "table": partial(_table, brief=brief, on_screen=file.isatty()),
            }
            pieces = writers[format](columns)
            file.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
        file.flush()


@contextmanager
def _opened(output: PathLike | None, protect: Protected) -> Iterator[BinaryIO]:
    if output is not None and not is_standard_output(output):
        with replacing(output, protect) as draft, draft.open("wb") as file:
            yield file
        return
    with explaining_failure("standard output"):
        try:
            sys.stdout.flush()
            yield sys.stdout.buffer
        except BrokenPipeError:
            raise
        except OSError:
            # Left open, it would fail again as Python exits, with a message of Python's own.
            with suppress(OSError):
                sys.stdout.close()
            raise


def _table(columns: Columns, brief: Sequence[str] | None, on_screen: bool) -> Iterator[str]:
    if brief is not None:
        values = {name: python_values(columns[name]) for name in brief if name in columns}
        all_null = {name for name, cells in values.items() if 0 < len(cells) == cells.count(None)}
        columns = {name: cells for name, cells in values.items() if name not in all_null}
    if not on_screen:
        return terminal.aligned(columns)
    bold = not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb"
    return terminal.aligned(columns, shutil.get_terminal_size().columns, bold)


def _write_parquet(columns: Columns, file: BinaryIO) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        pq.write_table(as_arrow(columns), file, compression="zstd")
    except pa.ArrowNotImplementedError as error:
        raise LexstoreError(
            f"Parquet cannot hold one of these columns ({error}). Cast it to text, or choose "
            "another `format=`."
        ) from error
