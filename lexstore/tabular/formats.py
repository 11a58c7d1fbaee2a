"""Writing rows in a chosen format, to standard output or to a file."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal, TypeAlias, get_args

from lexstore.db.location import PathLike
from lexstore.errors import LexstoreError, unknown
from lexstore.tabular import terminal, text
from lexstore.tabular.files import Protected, explaining_failure, replacing
from lexstore.tabular.names import distinct_names
from lexstore.tabular.rows import Columns, python_values

if TYPE_CHECKING:
    import pyarrow as pa

Writable: TypeAlias = "pa.Table | Columns"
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
    """Write an Arrow table, or a dict with a list for each column.

    `protect` lists files that `output` must not replace. `brief` names the columns that the table
    format shows unless they are all NULL. `choices` gives columns of a workbook a drop-down list.
    """
    format = choose_format(format, output)
    if not isinstance(rows, Mapping):
        # JSON and Parquet would lose a column whose name is repeated.
        rows = dict(zip(distinct_names(rows.column_names), rows.columns, strict=True))
    with _opened(output, protect) as file:
        if format == "parquet":
            from lexstore.tabular.parquet import write_parquet

            write_parquet(rows, file)
        elif format == "xlsx":
            from lexstore.tabular.xlsx_writer import workbook

            file.write(workbook(rows, choices or {}))
        elif format == "table":
            width = shutil.get_terminal_size().columns if file.isatty() else None
            _write_text([terminal.aligned(_shown_columns(rows, brief), width)], file)
        elif format == "semeval":
            _write_text(text.answer_lines(rows, semeval_delimiter), file)
        else:
            _write_text(text.WRITERS[format](rows), file)
        file.flush()


def _write_text(pieces: Iterable[str], file: BinaryIO) -> None:
    file.writelines(piece.encode(errors="backslashreplace") for piece in pieces)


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
            # Close stdout, or Python's flush at exit would fail again and print a second error.
            with suppress(OSError):
                sys.stdout.close()
            raise


def _shown_columns(columns: Columns, brief: Sequence[str] | None) -> Columns:
    if brief is None:
        return columns
    shown = {name: python_values(columns[name]) for name in brief if name in columns}
    return {name: cells for name, cells in shown.items() if set(map(type, cells)) != {type(None)}}
