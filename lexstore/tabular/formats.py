"""Writing rows in a chosen format, to standard output or to a file."""

import io
import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias, get_args

from lexstore.db.location import PathLike
from lexstore.errors import LexstoreError, unknown
from lexstore.tabular import terminal, text
from lexstore.tabular.files import Protected, explaining_failure, replacing
from lexstore.tabular.rows import Rows, Tabular, Writable, as_tabular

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
    names = ", ".join(get_args(Format))
    if format is None:
        suffix = Path(output or "").suffix.lower()
        if suffix not in SUFFIXES:
            raise LexstoreError(f"{output} does not end in a known format. Add --format: {names}.")
        return SUFFIXES[suffix]
    if format not in get_args(AnswerFormat):
        raise unknown("format", format, get_args(Format))
    if format in BINARY_FORMATS and is_standard_output(output) and sys.stdout.isatty():
        raise LexstoreError(f"{format} cannot be shown in a terminal. Add -o FILE.{format}.")
    return format


def is_standard_output(output: PathLike | None) -> bool:
    return output is None or str(output) in ("-", "/dev/stdout")


def write_rows(
    rows: Writable,
    format: str | None = None,
    output: PathLike | None = None,
    *,
    protect: Protected = (),
    semeval_delimiter: str = "\t",
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Write an Arrow table, `Rows` or a list of dataclasses.

    `protect` lists files that `output` must not replace. `choices` gives columns of a workbook a
    drop-down list.
    """
    format = choose_format(format, output)
    table = as_tabular(rows)

    def write(file: BinaryIO) -> None:
        if format == "parquet":
            _write_parquet(table, file)
        elif format == "xlsx":
            file.write(_workbook(table, choices or {}))
        else:
            for piece in _pieces(table, format, semeval_delimiter, file.isatty()):
                file.write(piece.encode(errors="backslashreplace"))
        file.flush()

    if output is None or is_standard_output(output):
        with _standard_output() as file:
            write(file)
    else:
        with replacing(output, protect) as draft, draft.open("wb") as file:
            write(file)


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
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


def _pieces(table: Tabular, format: str, semeval_delimiter: str, on_screen: bool) -> Iterator[str]:
    match format:
        case "csv":
            return text.delimited(table, ",")
        case "tsv":
            return text.delimited(table, "\t")
        case "json":
            return text.json_array(table)
        case "jsonl":
            return text.json_lines(table)
        case "semeval":
            return text.answer_lines(table, semeval_delimiter)
    if not on_screen:
        return terminal.aligned(table)
    bold = not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb"
    return terminal.aligned(table, shutil.get_terminal_size().columns, bold)


def _write_parquet(table: Tabular, file: BinaryIO) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    if isinstance(table, Rows):
        table = table.to_arrow()
    try:
        pq.write_table(table, file, compression="zstd")
    except pa.ArrowNotImplementedError as error:
        raise LexstoreError(
            f"Parquet cannot hold one of these columns ({error}). Cast it to text, or choose "
            "another --format."
        ) from error


def _workbook(table: Tabular, choices: Mapping[str, Sequence[str]]) -> bytes:
    from lexstore.tabular.xlsx_writer import write_workbook

    # Zipped in memory, so that a full disk or a closed pipe shows as the usual OSError.
    workbook = io.BytesIO()
    write_workbook(table, workbook, choices)
    return workbook.getvalue()
