"""The rows of a vector file: word2vec's binary ones, and those of the text formats."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from statistics import multimode
from typing import IO

import numpy as np

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_VECTOR_DIMENSIONS, MAX_VECTOR_LINE_BYTES, MAX_VECTOR_WORD_BYTES

# "route 66" and "web 2.0" are words; "cat -0.4172" is a row with a number too many.
ENDS_IN_A_COORDINATE = re.compile(rb"\s(-\d*\.\d+|\d*\.\d{3,})(e[-+]?\d+)?$")
BYTES_PER_READ = 512 << 10

Row = tuple[bytes, bytes]
"""A word that is not yet decoded, and its numbers as float32."""


@dataclass(frozen=True)
class VectorFile:
    """An open file. `size` is its number of rows, where it says so."""

    name: str
    dimensions: int
    size: int | None
    rows: Iterator[Row]

    def __post_init__(self) -> None:
        if not 1 <= self.dimensions <= MAX_VECTOR_DIMENSIONS:
            raise LexstoreError(
                f"{self.name}, line 1: vectors of {self.dimensions:,} dimensions. lexstore takes 1 "
                f"to {MAX_VECTOR_DIMENSIONS:,}; check that this is a file of word vectors."
            )


def read_binary(stream: IO[bytes], dimensions: int, name: str) -> Iterator[Row]:
    """A row is a word, a space, the numbers, and perhaps a line end."""
    row = re.compile(rb"\n?+([^ ]{0,%d}+) (.{%d})" % (MAX_VECTOR_WORD_BYTES, 4 * dimensions), re.S)
    rest, number = b"", 1
    while block := stream.read(BYTES_PER_READ):
        block, end = rest + block, 0
        while found := row.match(block, end):
            yield found[1], found[2]
            end, number = found.end(), number + 1
        rest = block[end:]
        if len(rest) > MAX_VECTOR_WORD_BYTES + 4 * dimensions + 1:
            raise LexstoreError(
                f"{name}, row {number:,}: the word is longer than the limit of "
                f"{MAX_VECTOR_WORD_BYTES:,} bytes. The file is damaged; get a fresh copy."
            )
    if rest.strip():
        raise LexstoreError(
            f"{name} ends in the middle of row {number:,}, so it has fewer rows than its "
            "header says, or rows of another size. It may be cut short; get a fresh copy."
        )


def read_text(stream: IO[bytes], dimensions: int, name: str, first_line: int) -> Iterator[Row]:
    """A line is a word, which may hold spaces, and its numbers."""
    lines = iter(partial(stream.readline, MAX_VECTOR_LINE_BYTES + 1), b"")
    for number, line in enumerate(lines, first_line):
        if len(line) > MAX_VECTOR_LINE_BYTES:
            raise LexstoreError(
                f"{name}, line {number:,}: over the limit of {MAX_VECTOR_LINE_BYTES:,} bytes. "
                "A text file of vectors has one word and its numbers on each line."
            )
        try:
            if not line.isspace():
                yield _parse(line, dimensions)
        except ValueError as error:
            raise LexstoreError(
                f"{name}, line {number:,}: expected a word and {dimensions:,} numbers, but "
                f"{error}. Correct the line, or get a fresh copy of the file."
            ) from error


def count_dimensions(lines: Sequence[bytes]) -> int:
    """How many numbers follow the word on most of these lines."""
    rows = [line.split()[1:] for line in lines if line.strip()]
    counts = [len(list(takewhile(_is_number, reversed(fields)))) for fields in rows]
    return min(multimode(counts), default=0)


@np.errstate(over="ignore")  # An overflow gives infinity, which the loader rejects.
def _parse(line: bytes, dimensions: int) -> Row:
    word, *fields = line.rsplit(None, dimensions)
    if len(fields) < dimensions and line.startswith(b" "):
        word, fields = b"", [word, *fields]
    if len(fields) < dimensions or ENDS_IN_A_COORDINATE.search(word):
        raise ValueError(f"it has {len(line.split()) - 1:,} fields after its first")
    try:
        # Python would read 1_0 as ten.
        if line.find(b"_", len(word)) >= 0:
            raise ValueError
        return word.strip(), np.fromiter(fields, np.float32, dimensions).tobytes()
    except ValueError as error:
        raise ValueError("a field is not a number") from error


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
