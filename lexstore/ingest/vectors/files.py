"""Opening a file of word vectors: unpacking it, telling its format and holding it to its header."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from lexstore.errors import LexstoreError
from lexstore.ingest.vectors.binary import read_binary
from lexstore.ingest.vectors.rows import Rows, check_dimensions
from lexstore.ingest.vectors.text import count_dimensions, read_text
from lexstore.limits import MAX_VECTOR_LINE_BYTES

HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t\r]*(\n|\Z)")
CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
SAMPLE_LINES = 50
READ_FAULTS = (OSError, EOFError, zlib.error, zipfile.BadZipFile)

OTHER_FORMATS = {
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "is a pickle, as gensim's own files are, and loading a pickle runs code. "
        "If you trust it, add --format gensim"
    ),
    (b"\xba\x16\x4f\x2f",): "is a whole fastText model. Use the .vec file that comes with it",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "is in UTF-16. Save it as UTF-8",
    (b"BZh91AY", b"\xfd7zXZ\x00", b"\x28\xb5\x2f\xfd"): (
        "is compressed with something other than gzip or zip. Unpack it first"
    ),
}


@dataclass(frozen=True)
class VectorFile:
    """An open file. `size` is its number of rows, where it says so."""

    name: str
    dimensions: int
    size: int | None
    batches: Iterator[Rows]


@contextmanager
def open_vectors(path: Path) -> Iterator[VectorFile]:
    """Open word2vec's binary or text format, GloVe's or fastText's, whatever the file is called."""
    name = str(path)
    with ExitStack() as stack:
        with _explaining_read_faults(name):
            stream = _unpacked(stack.enter_context(path.open("rb")), name)
            sample = stream.read(2 * MAX_VECTOR_LINE_BYTES)
        dimensions, size, batches = _read(sample.removeprefix(codecs.BOM_UTF8), stream, name)
        yield VectorFile(name, dimensions, size, _held_to_size(batches, size, name))


def _unpacked(file: io.BufferedReader, name: str) -> IO[bytes] | gzip.GzipFile:
    start = file.peek(4)
    if start.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    if not start.startswith(b"PK\x03\x04"):
        return file
    try:
        archive = zipfile.ZipFile(file)
        members = [member for member in archive.namelist() if not member.endswith("/")]
        if len(members) == 1:
            return archive.open(members[0])
    except (RuntimeError, ValueError) as error:
        raise zipfile.BadZipFile(error) from error
    raise LexstoreError(f"{name} holds {len(members)} files. Unpack it and name the one to load.")


def _read(
    sample: bytes, rest: IO[bytes] | gzip.GzipFile, name: str
) -> tuple[int, int | None, Iterator[Rows]]:
    for starts, reason in OTHER_FORMATS.items():
        if sample.startswith(starts):
            raise LexstoreError(f"{name} {reason}.")
    header = HEADER.match(sample)
    body = sample[header.end() :] if header else sample
    lines = body.lstrip().split(b"\n", SAMPLE_LINES)[:SAMPLE_LINES]
    stream = io.BufferedReader(_Rejoined(body, rest), MAX_VECTOR_LINE_BYTES)
    if header is None:
        dimensions = count_dimensions(lines)
        if dimensions == 0:
            raise LexstoreError(
                f"{name}, line 1: expected a word followed by numbers, or word2vec's header of "
                "rows and dimensions. Name a word2vec, GloVe or fastText .vec file."
            )
        check_dimensions(dimensions, name)
        return dimensions, None, read_text(stream, dimensions, name, first_line=1)
    size, dimensions = int(header[1]), int(header[2])
    check_dimensions(dimensions, name)
    if _is_binary(lines, dimensions):
        return dimensions, size, read_binary(stream, dimensions, name)
    if (found := count_dimensions(lines)) > dimensions and len(lines) > 2:
        raise LexstoreError(
            f"{name}, line 1: the header says {dimensions:,} dimensions, but the rows have "
            f"{found:,}. Correct the header."
        )
    return dimensions, size, read_text(stream, dimensions, name, first_line=2)


def _is_binary(lines: list[bytes], dimensions: int) -> bool:
    """Whether what follows the words is not text. The words themselves may be in any encoding."""
    if count_dimensions(lines) >= dimensions:
        return False
    numbers = b"".join(line.partition(b" ")[2] for line in lines)
    return not numbers.isascii() or CONTROL_BYTE.search(numbers) is not None


def _held_to_size(batches: Iterator[Rows], size: int | None, name: str) -> Iterator[Rows]:
    count = 0
    with _explaining_read_faults(name):
        for rows in batches:
            count += len(rows.words)
            yield rows
    if size is not None and count != size:
        raise LexstoreError(
            f"{name} has {count:,} rows, {'fewer' if count < size else 'more'} than the {size:,} "
            "that its header says. Get a fresh copy or, if you edited the file, correct line 1."
        )


@contextmanager
def _explaining_read_faults(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise LexstoreError(f"There is no file {name}. Check the path.") from error
    except READ_FAULTS as error:
        raise LexstoreError(
            f"{name} cannot be read ({error}). Check the path, or get a fresh copy of the file."
        ) from error


class _Rejoined(io.RawIOBase):
    """A stream with its start put back, since pipes cannot seek."""

    def __init__(self, start: bytes, rest: IO[bytes] | gzip.GzipFile) -> None:
        self._start = io.BytesIO(start)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        return self._start.readinto(buffer) or self._rest.readinto(buffer)  # type: ignore[union-attr]
