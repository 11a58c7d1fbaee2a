"""What every reader of vector files gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_VECTOR_DIMENSIONS


class VectorRows(NamedTuple):
    """Consecutive rows of a file. The words are not yet decoded, and may repeat."""

    words: list[bytes]
    vectors: NDArray[np.float32]


@dataclass(frozen=True)
class VectorFile:
    """An open file. `size` is its number of rows, where it says so."""

    name: str
    dimensions: int
    size: int | None
    batches: Iterator[VectorRows]

    def __post_init__(self) -> None:
        if not 1 <= self.dimensions <= MAX_VECTOR_DIMENSIONS:
            raise LexstoreError(
                f"{self.name}, line 1: vectors of {self.dimensions:,} dimensions. lexstore takes 1 "
                f"to {MAX_VECTOR_DIMENSIONS:,}; check that this is a file of word vectors."
            )
