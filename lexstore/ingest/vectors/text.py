"""The text rows of word2vec, GloVe and fastText: a word, which may hold spaces, and its numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from statistics import multimode
from typing import IO

import numpy as np
import pyarrow as pa

from lexstore.errors import LexstoreError
from lexstore.ingest.vectors.rows import VectorRows
from lexstore.limits import MAX_VECTOR_LINE_BYTES

# "route 66" and "web 2.0" are words; "cat -0.4172" is a row with a number too many.
ENDS_IN_A_COORDINATE = re.compile(rb"\s(-\d*\.\d+|\d*\.\d{3,})(e[-+]?\d+)?$")
FIELDS_PER_BATCH = 100_000
LINES_PER_BATCH = 512

Line = tuple[int, bytes]


def count_dimensions(lines: Sequence[bytes]) -> int:
    """How many numbers follow the word on most of these lines."""
    counts = [
        sum(1 for _ in takewhile(_is_number, reversed(line.split()[1:])))
        for line in lines
        if line.strip()
    ]
    return min(multimode(counts), default=0)


def read_text(
    stream: IO[bytes], dimensions: int, name: str, first_line: int
) -> Iterator[VectorRows]:
    lines = _lines(stream, name, first_line)
    batch_size = min(LINES_PER_BATCH, FIELDS_PER_BATCH // dimensions)
    while batch := list(islice(lines, batch_size)):
        try:
            yield _parse(batch, dimensions)
        except ValueError:
            # Going line by line finds the fault, and lets a limit on rows stop short of it.
            yield from (_parse_one(line, dimensions, name) for line in batch)


def _lines(stream: IO[bytes], name: str, number: int) -> Iterator[Line]:
    while line := stream.readline(MAX_VECTOR_LINE_BYTES + 1):
        if len(line) > MAX_VECTOR_LINE_BYTES:
            raise LexstoreError(
                f"{name}, line {number:,}: over the limit of {MAX_VECTOR_LINE_BYTES:,} bytes. "
                "A text file of vectors has one word and its numbers on each line."
            )
        if not line.isspace():
            yield number, line
        number += 1


def _parse(lines: Sequence[Line], dimensions: int) -> VectorRows:
    words, numbers = [], []
    for _, line in lines:
        word, *fields = line.rsplit(None, dimensions)
        if len(fields) < dimensions and line.startswith(b" "):
            word, fields = b"", [word, *fields]
        if len(fields) < dimensions or ENDS_IN_A_COORDINATE.search(word):
            raise ValueError(f"it has {len(line.split()) - 1:,} fields after its first")
        words.append(word.strip())
        numbers += fields
    vectors = pa.array(numbers, pa.binary()).cast(pa.float32()).to_numpy()
    return VectorRows(words, np.reshape(vectors, (-1, dimensions)))


def _parse_one(line: Line, dimensions: int, name: str) -> VectorRows:
    try:
        return _parse([line], dimensions)
    except ValueError as error:
        fault = "a field is not a number" if isinstance(error, pa.ArrowInvalid) else error
        raise LexstoreError(
            f"{name}, line {line[0]:,}: expected a word and {dimensions:,} numbers, but {fault}. "
            "Correct the line, or get a fresh copy of the file."
        ) from error


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
