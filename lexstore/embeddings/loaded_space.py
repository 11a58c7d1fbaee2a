"""A space held in memory, for a program that asks one question after another."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.embeddings.encoder import Vectors
from lexstore.embeddings.matrices import ROWS_PER_BLOCK, fill, highest, norms_of
from lexstore.embeddings.spaces import Space, find_space, scanning

MOST_BYTES_LOADED = 1_000_000_000


class LoadedSpace:
    """Gives what the macros word_vectors and words_near_vector give."""

    def __init__(self, db: Database, space: Space) -> None:
        with scanning(db, space) as connection:
            chosen = connection.sql(f"from embeddings where space = {literal(space.name)}")
            self._vectors = np.empty((len(chosen), space.dimensions), np.float32)
            self._words = fill(self._vectors, chosen.to_arrow_reader(ROWS_PER_BLOCK), "word")
        self._row_of = {word: row for row, word in enumerate(self._words)}
        self._norms = norms_of(self._vectors)

    def vectors_of(self, db: Database, words: Sequence[str]) -> dict[str, Vectors]:
        rows = ((word, self._row(db, word)) for word in words)
        return {w: self._vectors[row] for w, row in rows if row is not None and self._norms[row]}

    def nearest(self, db: Database, vector: Vectors, top: int, other_than: str) -> list[str]:
        scores = np.full(len(self._words), -np.inf, np.float32)
        np.divide(self._vectors @ vector, self._norms, out=scores, where=self._norms > 0)
        if (own := self._row(db, other_than)) is not None:
            scores[own] = -np.inf
        top = min(top, int(np.isfinite(scores).sum()))
        return [self._words[row] for row in highest(scores, self._words, top)] if top else []

    def _row(self, db: Database, word: str) -> int | None:
        if word in self._row_of or not self._row_of:
            return self._row_of.get(word)
        spellings = db.read().execute(f"select unnest(vector_spellings({literal(word)}))")
        return next((self._row_of[s] for (s,) in spellings.fetchall() if s in self._row_of), None)


def loaded_space(db: Database, name: str) -> LoadedSpace | None:
    """None for the first question, as a command asks no other, and for a very large space."""
    if next(db.cached((count, name), count)) == 0:
        return None
    return db.cached((LoadedSpace, name), lambda: _load(db, find_space(db.read(), name)))


def _load(db: Database, space: Space) -> LoadedSpace | None:
    return LoadedSpace(db, space) if space.bytes <= MOST_BYTES_LOADED else None
