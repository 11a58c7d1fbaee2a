"""The wordnet's synsets in the default space, and the search for the nearest of them.

Vectors are kept as 8-bit integers. Their dot products stay below 2**24, so float32 holds them
exactly in any order of summing, and a query scores the same alone and in any batch.
"""

from functools import cached_property

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation
from numpy.typing import NDArray

from lexstore.db.database import Database
from lexstore.embeddings.encoder import DIMENSIONS, Vectors
from lexstore.embeddings.matrices import ROWS_PER_BLOCK, blocks, highest, norms_of, read_matrix

QUERIES_PER_BLOCK = 128

Codes = NDArray[np.int8]
RowNumbers = NDArray[np.intp]


def quantize(vectors: Vectors) -> Codes:
    peaks = np.abs(vectors).max(axis=-1, keepdims=True)
    codes: Codes = np.rint(127 * vectors / peaks).astype(np.int8)
    return codes


class SynsetVectors:
    """Row `i` of `codes` belongs to the synset `ids[i]`."""

    def __init__(self, ids: list[str], codes: Codes) -> None:
        self.ids = ids
        self.codes = codes

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {synset_id: row for row, synset_id in enumerate(self.ids)}

    @cached_property
    def norms(self) -> Vectors:
        return norms_of(self.codes)

    def unit(self, rows: RowNumbers) -> Vectors:
        """The unit vectors of these rows."""
        codes = self.codes[rows]
        vectors: Vectors = np.divide(codes, norms_of(codes)[..., None])
        return vectors

    def all_cosines(self, queries: Codes, rows: RowNumbers | slice) -> Vectors:
        """The cosine of each query with each of these rows."""
        cosines: Vectors = queries.astype(np.float32) @ self.codes[rows].astype(np.float32).T
        cosines /= self.norms[rows]
        cosines /= norms_of(queries)[:, None]
        return cosines

    def nearest(
        self, queries: Vectors, k: int, bonus: Vectors | float = 0
    ) -> tuple[RowNumbers, Vectors]:
        """For each query, its `k` nearest rows and their cosines, each plus its row's `bonus`."""
        shape = len(queries), min(k, len(self.ids))
        rows, cosines = np.empty(shape, np.intp), np.empty(shape, np.float32)
        scores = np.empty((QUERIES_PER_BLOCK, len(self.ids)), np.float32)
        for asked in blocks(len(queries), QUERIES_PER_BLOCK):
            codes = quantize(queries[asked])
            # Converting to float32 a block at a time fits the CPU cache; all at once takes 150 MB.
            for block in blocks(len(self.ids), ROWS_PER_BLOCK):
                scores[: len(codes), block] = self.all_cosines(codes, block)
            for query, own_scores in enumerate(scores[: len(codes)], asked.start):
                own_scores += bonus
                rows[query] = highest(own_scores, self.ids, k)
                cosines[query] = own_scores[rows[query]]
        return rows, cosines


def load_synset_vectors(db: Database, pos: str = "nvar") -> SynsetVectors:
    """The stored vectors of these parts of speech. Cached until the store changes."""
    query = f"select synset_id, vector from synset_vectors where pos in {list(pos)}"
    return db.cached(query, lambda: vectors_in(db.read().sql(query)))


def vectors_in(rows: pa.Table | DuckDBPyRelation) -> SynsetVectors:
    """Some rows of synset_vectors, in their order."""
    return SynsetVectors(*read_matrix(rows, "synset_id", DIMENSIONS, np.int8))
