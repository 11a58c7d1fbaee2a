"""Cosine similarity between words, and the words and synsets nearest to a text."""

import math
from collections.abc import Sequence
from itertools import count

import numpy as np
import pyarrow as pa

from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of, numbered
from lexstore.embeddings.encoder import Vectors, encode
from lexstore.embeddings.encoding import prepare_synset_vectors, prepare_words
from lexstore.embeddings.matrices import highest, norms_of, read_matrix
from lexstore.embeddings.spaces import DEFAULT_SPACE, Space, find_space, scanning
from lexstore.embeddings.synset_vectors import load_synset_vectors
from lexstore.embeddings.word_vectors import encoded_words, vector_table, vectors_by_word
from lexstore.errors import LexstoreError

MOST_BYTES_LOADED = 1_000_000_000
# The vectors are float32, so further digits would be noise.
COSINE_DIGITS = 6
PAIRS_PER_QUERY = 100_000
COSINES = """
    select list_cosine_similarity(one.vector, other.vector) as cosine
    from pairs
    left join pair_vectors as one on one.word = word1
    left join pair_vectors as other on other.word = word2
    order by item
"""


def cosines(db: Database, space: str, pairs: pa.Table) -> pa.Array:
    """The cosine of `word1` and `word2` in each row; null where the space lacks either."""
    parts = []
    for part in chunks_of(pairs, PAIRS_PER_QUERY):
        vectors = vector_table(db, space, part["word1"].to_pylist() + part["word2"].to_pylist())
        scored = Queries(db.read()).table(COSINES, pairs=numbered(part), pair_vectors=vectors)
        parts += scored["cosine"].chunks
    return pa.chunked_array(parts, pa.float32())


def cosine(db: Database, space: str, word1: str, word2: str) -> float:
    return _cosine(*_vectors(db, space, _loaded(db, space), [word1, word2]))


def nearest_words(db: Database, space: str, word: str, top: int) -> list[tuple[str, float]]:
    if space == DEFAULT_SPACE:
        prepare_words(db)
    loaded = _loaded(db, space)
    (vector,) = _vectors(db, space, loaded, [word])
    if loaded:
        words = loaded.nearest(db, vector, top, other_than=word)
    else:
        query = "select word from words_near_vector(?, ?, ?, other_than := ?)"
        with scanning(db, find_space(db.read(), space)) as connection:
            words = Queries(connection).column(query, vector.tolist(), space, top, word)
    # NumPy and SQL round differently, so the cosines are recomputed to be the same for both.
    scores = [_cosine(vector, other) for other in _vectors(db, space, loaded, words)]
    return sorted(zip(words, scores, strict=True), key=lambda pair: (-pair[1], pair[0]))


def nearest_synsets(db: Database, text: str, top: int) -> list[tuple[str, str, str, float]]:
    """The id, name, definition and cosine of each of the `top` synsets nearest to the text."""
    prepare_synset_vectors(db)
    vectors = load_synset_vectors(db)
    (rows,), (scores,) = vectors.nearest(encode([text]), top)
    return Queries(db.read()).rows(
        f"select id, name, definition, round(score, {COSINE_DIGITS}) "
        "from (select unnest(?::text[]) as id, unnest(?::double[]) as score) "
        "join synsets using (id) order by score desc, id",
        [vectors.ids[row] for row in rows],
        scores.tolist(),
    )


class LoadedSpace:
    """A space held in memory. It gives what the macros word_vectors and words_near_vector give."""

    def __init__(self, db: Database, space: Space) -> None:
        with scanning(db, space) as connection:
            rows = connection.sql(f"from embeddings where space = {literal(space.name)}")
            self._words, self._vectors = read_matrix(rows, "word", space.dimensions, np.float32)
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
        rows = highest(scores, self._words, top)
        return [self._words[row] for row in rows if scores[row] > -np.inf]

    def _row(self, db: Database, word: str) -> int | None:
        if word in self._row_of or not self._row_of:
            return self._row_of.get(word)
        spellings = Queries(db.read()).column(f"select unnest(vector_spellings({literal(word)}))")
        return next((self._row_of[each] for each in spellings if each in self._row_of), None)


def _loaded(db: Database, name: str) -> LoadedSpace | None:
    """The space in memory, or None if it is too large or this is its first use.

    A command makes only one query, which is faster without loading the space.
    """
    if next(db.cached((count, name), count)) == 0:
        return None
    return db.cached((LoadedSpace, name), lambda: _load(db, find_space(db.read(), name)))


def _load(db: Database, space: Space) -> LoadedSpace | None:
    return LoadedSpace(db, space) if space.bytes <= MOST_BYTES_LOADED else None


def _vectors(
    db: Database, space: str, loaded: LoadedSpace | None, words: Sequence[str]
) -> list[Vectors]:
    found = loaded.vectors_of(db, words) if loaded else vectors_by_word(db, space, words)
    if missing := [word for word in words if word not in found]:
        if space != DEFAULT_SPACE:
            raise LexstoreError(
                f"The space {space} has no vector for {missing[0]!r}. Check the spelling and the "
                f"case, or use `embeddings='{DEFAULT_SPACE}'`, which has a vector for any text."
            )
        found.update(zip(missing, encoded_words(db, missing), strict=True))
    return [found[word] for word in words]


def _cosine(one: Vectors, other: Vectors) -> float:
    lengths = math.sqrt(float(one.dot(one)) * float(other.dot(other)))
    return round(float(one.dot(other)) / lengths, COSINE_DIGITS)
