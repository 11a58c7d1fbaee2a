"""The wordnet's synsets in the default space, and the search for the nearest of them.

Vectors are kept as 8-bit integers. Their dot products stay below 2**24, so float32 holds them
exactly in any order of summing, and a query scores the same alone and in any batch.
"""

from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.db.database import Database
from lexstore.embeddings.encoder import DIMENSIONS, Vectors
from lexstore.embeddings.matrices import ROWS_PER_BLOCK, fill, highest, norms_of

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

    def all_cosines(self, queries: Codes, rows: RowNumbers) -> Vectors:
        """The cosine of each query with each of these rows."""
        dots = queries.astype(np.float32) @ self.codes.take(rows, axis=0).astype(np.float32).T
        cosines: Vectors = np.divide(dots / self.norms[rows], norms_of(queries)[:, None])
        return cosines

    def nearest(
        self, queries: Vectors, k: int, bonus: Vectors | None = None
    ) -> tuple[RowNumbers, Vectors]:
        """For each query, its `k` nearest rows and their cosines, nearest first.

        A `bonus` for each row is added to its cosines.
        """
        k = min(k, len(self.ids))
        rows = np.empty((len(queries), k), np.intp)
        cosines = np.empty((len(queries), k), np.float32)
        if k == 0:
            return rows, cosines
        asked = quantize(queries)
        norms = norms_of(asked)
        scores = np.empty((min(len(queries), QUERIES_PER_BLOCK), len(self.ids)), np.float32)
        for start in range(0, len(queries), QUERIES_PER_BLOCK):
            block = asked[start : start + QUERIES_PER_BLOCK]
            self._score(block, scores[: len(block)])
            for query, row_scores in enumerate(scores[: len(block)], start):
                if bonus is not None:
                    row_scores += norms[query] * bonus
                rows[query] = highest(row_scores, self.ids, k)
                cosines[query] = row_scores[rows[query]]
        return rows, cosines / norms[:, None]

    def _score(self, queries: Codes, scores: Vectors) -> None:
        # Widening a block at a time stays in the processor's cache; all at once takes 150 MB.
        wide = queries.astype(np.float32)
        for start in range(0, len(self.ids), ROWS_PER_BLOCK):
            block = slice(start, start + ROWS_PER_BLOCK)
            dots = wide @ self.codes[block].astype(np.float32).T
            np.divide(dots, self.norms[block], out=scores[:, block])


def load_synset_vectors(db: Database, pos: str = "nvar") -> SynsetVectors:
    """The stored vectors of these parts of speech. Kept until the store changes."""
    return db.cached((SynsetVectors, pos), lambda: _load(db, pos))


def vectors_in(rows: pa.Table) -> SynsetVectors:
    """Some rows of synset_vectors, in their order."""
    codes = np.empty((len(rows), DIMENSIONS), np.int8)
    return SynsetVectors(fill(codes, rows.to_batches(), "synset_id"), codes)


def _load(db: Database, pos: str) -> SynsetVectors:
    rows = db.read().sql(f"select synset_id, vector from synset_vectors where pos in {list(pos)}")
    codes = np.empty((len(rows), DIMENSIONS), np.int8)
    return SynsetVectors(fill(codes, rows.to_arrow_reader(ROWS_PER_BLOCK), "synset_id"), codes)
