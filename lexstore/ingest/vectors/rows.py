"""What every reader of vector files yields."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_VECTOR_DIMENSIONS

BATCH_BYTES = 512 << 10


@dataclass(frozen=True)
class Rows:
    """Consecutive rows of a file. The words are not yet decoded, and may repeat."""

    words: list[bytes]
    vectors: NDArray[np.float32]


def check_dimensions(dimensions: int, name: str) -> None:
    if not 1 <= dimensions <= MAX_VECTOR_DIMENSIONS:
        raise LexstoreError(
            f"{name}, line 1: vectors of {dimensions:,} dimensions. lexstore takes 1 to "
            f"{MAX_VECTOR_DIMENSIONS:,}; check that this is a file of word vectors."
        )
