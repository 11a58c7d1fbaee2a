"""Vectors as the rows of a NumPy matrix, each with a name."""

from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation
from numpy.typing import DTypeLike, NDArray

from lexstore.embeddings.encoder import Vectors

ROWS_PER_BLOCK = 2048


def read_matrix(
    rows: pa.Table | DuckDBPyRelation, name: str, dimensions: int, dtype: DTypeLike
) -> tuple[list[str], NDArray[Any]]:
    """The column `name`, and the column `vector` as a matrix."""
    names: list[str] = []
    matrix = np.empty((len(rows), dimensions), dtype)
    # Allocating memory is most of the cost, so small batches are copied straight into the matrix.
    batches = rows.to_reader if isinstance(rows, pa.Table) else rows.to_arrow_reader
    for batch in batches(ROWS_PER_BLOCK):
        numbers = np.asarray(batch["vector"].flatten())
        matrix[len(names) : len(names) + len(batch)] = numbers.reshape(-1, dimensions)
        names += batch[name].to_pylist()
    return names, matrix


def blocks(rows: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, rows, size)]


def highest(scores: Vectors, names: list[str], k: int) -> list[int]:
    """The rows with the k highest scores, highest first. Ties go to the lower name."""
    least = np.partition(scores, -k)[-k] if k < len(scores) else -np.inf
    rows = np.flatnonzero(scores >= least).tolist()
    return sorted(rows, key=lambda row: (-scores[row], names[row]))[:k]


def norms_of(matrix: NDArray[Any]) -> Vectors:
    norms: Vectors = np.sqrt(np.einsum("...i,...i->...", matrix, matrix, dtype=np.float32))
    return norms
