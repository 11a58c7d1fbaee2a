"""word2vec's binary rows: a word, a space, the float32 numbers, and perhaps a line end."""

import re
from collections.abc import Iterator
from typing import IO

import numpy as np

from lexstore.errors import LexstoreError
from lexstore.ingest.vectors.rows import VectorRows
from lexstore.limits import MAX_VECTOR_WORD_BYTES

BATCH_BYTES = 512 << 10


def read_binary(stream: IO[bytes], dimensions: int, name: str) -> Iterator[VectorRows]:
    vector_bytes = 4 * dimensions
    # The second branch takes whatever follows the last whole row, so nothing is ever skipped.
    row = re.compile(
        rb"\n?+([^ ]{0,%d}+) (.{%d})|(.+)" % (MAX_VECTOR_WORD_BYTES, vector_bytes), re.DOTALL
    )
    rest, rows_read = b"", 0
    while block := stream.read(BATCH_BYTES):
        found = row.findall(rest + block)
        rest = found.pop()[2] if found[-1][2] else b""
        if found:
            words, numbers, _ = zip(*found, strict=True)
            yield VectorRows(
                list(words), np.frombuffer(b"".join(numbers), "<f4").reshape(-1, dimensions)
            )
            rows_read += len(found)
        if len(rest) > MAX_VECTOR_WORD_BYTES + vector_bytes + 1:
            raise LexstoreError(
                f"{name}, row {rows_read + 1:,}: the word is longer than the limit of "
                f"{MAX_VECTOR_WORD_BYTES:,} bytes. The file is damaged; get a fresh copy."
            )
    if rest.strip():
        raise LexstoreError(
            f"{name} ends in the middle of row {rows_read + 1:,}, so it has fewer rows than its "
            "header says, or rows of another size. It may be cut short; get a fresh copy."
        )
