"""Vectors as the rows of a NumPy matrix, each with a name."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.embeddings.encoder import Vectors

ROWS_PER_BLOCK = 2048


def fill(matrix: NDArray[Any], batches: Iterable[pa.RecordBatch], name: str) -> list[str]:
    """Copy the column `vector` into the matrix, and return the column `name`."""
    # Fresh memory is most of the cost, so small batches are copied into their final place.
    names: list[str] = []
    for batch in batches:
        numbers = np.asarray(batch["vector"].flatten())
        matrix[len(names) : len(names) + len(batch)] = numbers.reshape(-1, matrix.shape[1])
        names += batch[name].to_pylist()
    return names


def highest(scores: Vectors, names: list[str], k: int) -> list[int]:
    """The rows with the k highest scores, highest first. Ties go to the lower name."""
    rows = np.flatnonzero(scores >= np.partition(scores, -k)[-k]).tolist()
    return sorted(rows, key=lambda row: (-scores[row], names[row]))[:k]


def norms_of(matrix: NDArray[Any]) -> Vectors:
    norms: Vectors = np.sqrt(np.einsum("...i,...i->...", matrix, matrix, dtype=np.float32))
    return norms
