"""Opening a file of word vectors: unpacking it, and telling its format from its content."""

import codecs
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from xopen import xopen

from lexstore.errors import LexstoreError
from lexstore.ingest.files import explaining_read_errors
from lexstore.ingest.vectors.rows import Row, VectorFile, count_dimensions, read_binary, read_text
from lexstore.limits import MAX_VECTOR_LINE_BYTES

HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t\r]*(\n|\Z)")
CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
SAMPLE_LINES = 50

OTHER_FORMATS = {
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "is a pickle, as gensim's own files are, and loading a pickle runs code. "
        "If you trust it, add `format='gensim'`"
    ),
    (b"\xba\x16\x4f\x2f",): "is a whole fastText model. Use the .vec file that comes with it",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "is in UTF-16. Save it as UTF-8",
}


@contextmanager
def open_vectors(path: Path) -> Iterator[VectorFile]:
    """Open word2vec's binary or text format, GloVe's or fastText's, whatever the file is called."""
    with ExitStack() as stack:
        with explaining_read_errors(path):
            unpacked = _unpacked(stack.enter_context(path.open("rb")), path)
            # A pipe cannot seek, so the buffer must be large enough to detect the format by
            # peeking.
            stream = io.BufferedReader(unpacked, 2 * MAX_VECTOR_LINE_BYTES)
            dimensions, size, rows = _read(stream, str(path))
        yield VectorFile(str(path), dimensions, size, _checking_size(rows, size, path))


def _unpacked(file: Any, path: Path) -> Any:
    if not file.peek(4).startswith(b"PK\x03\x04"):
        file.raw.name = ""  # xopen would trust a name's ending over the content.
        return xopen(file, "rb", threads=0)
    archive = zipfile.ZipFile(file)
    members = [member for member in archive.namelist() if not member.endswith("/")]
    if len(members) != 1:
        raise LexstoreError(f"{path} holds {len(members)} files. Unpack it and name one to load.")
    return archive.open(members[0])


def _read(stream: io.BufferedReader, name: str) -> tuple[int, int | None, Iterator[Row]]:
    if stream.peek().startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
    for starts, reason in OTHER_FORMATS.items():
        if stream.peek().startswith(starts):
            raise LexstoreError(f"{name} {reason}.")
    if header := HEADER.match(stream.peek()):
        stream.read(header.end())
    lines = stream.peek().lstrip().split(b"\n", SAMPLE_LINES)[:SAMPLE_LINES]
    found = count_dimensions(lines)
    if header is None:
        if found == 0:
            raise LexstoreError(
                f"{name}, line 1: expected a word followed by numbers, or word2vec's header of "
                "rows and dimensions. Name a word2vec, GloVe or fastText .vec file."
            )
        if b"\r" in lines[0].rstrip():
            raise LexstoreError(f"{name} has old Macintosh line ends. Save it with LF or CRLF.")
        return found, None, read_text(stream, found, name, first_line=1)
    size, dimensions = int(header[1]), int(header[2])
    if found < dimensions and _is_binary(lines):
        return dimensions, size, read_binary(stream, dimensions, name)
    if found > dimensions and len(lines) > 2:
        raise LexstoreError(
            f"{name}, line 1: the header says {dimensions:,} dimensions, but the rows have "
            f"{found:,}. Correct the header."
        )
    return dimensions, size, read_text(stream, dimensions, name, first_line=2)


def _is_binary(lines: list[bytes]) -> bool:
    """Whether what follows the words is not text. The words themselves may be in any encoding."""
    numbers = b"".join(line.partition(b" ")[2] for line in lines)
    return not numbers.isascii() or CONTROL_BYTE.search(numbers) is not None


def _checking_size(rows: Iterator[Row], size: int | None, path: Path) -> Iterator[Row]:
    count = 0
    with explaining_read_errors(path):
        for row in rows:
            count += 1
            yield row
    if size is not None and count != size:
        raise LexstoreError(
            f"{path} has {count:,} rows, {'fewer' if count < size else 'more'} than the {size:,} "
            "that its header says. Get a fresh copy or, if you edited the file, correct line 1."
        )
