"""The vectors of given words, from any space."""

from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np
import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, encode
from lexstore.embeddings.matrices import read_matrix
from lexstore.embeddings.spaces import DEFAULT_SPACE, find_space, scanning

FEW_WORDS = 20
MOST_ENCODED_WORDS_KEPT = 30_000
SCHEMA = pa.schema({"word": pa.string(), "vector": pa.list_(pa.float32())})


def vector_table(db: Database, space: str, words: Sequence[str]) -> pa.Table:
    """`word` and `vector` for each distinct word that the space has.

    The default space has every word: what is not in the store is encoded, with the same result.
    """
    # A large space is scanned through a new connection, which costs more than reading a few words.
    found = find_space(db.read(), space)
    with nullcontext(db.read()) if len(words) <= FEW_WORDS else scanning(db, found) as connection:
        query = "from stored_vectors('asked_words', ?)"
        stored = Queries(connection).table(query, space, asked_words={"word": words}).cast(SCHEMA)
    if space != DEFAULT_SPACE:
        return stored
    others = sorted(set(words) - set(stored["word"].to_pylist()))
    vectors = pa.FixedSizeListArray.from_arrays(encoded_words(db, others).ravel(), DIMENSIONS)
    return pa.concat_tables([stored, pa.table([others, vectors], SCHEMA.names).cast(SCHEMA)])


def vectors_by_word(db: Database, space: str, words: Sequence[str]) -> dict[str, Vectors]:
    table, dimensions = vector_table(db, space, words), find_space(db.read(), space).dimensions
    return dict(zip(*read_matrix(table, "word", dimensions, np.float32), strict=True))


def unit_vectors(db: Database, words: Sequence[str]) -> dict[str, Vectors]:
    """Each word's vector in the default space, where all have the length 1."""
    return vectors_by_word(db, DEFAULT_SPACE, words)


def encoded_words(db: Database, words: Sequence[str]) -> Vectors:
    """Encode the words, with a cache, since the chunks of a batch mostly need the same words."""
    kept: dict[str, Vectors] = db.cached_for_wordnet(encoded_words, dict)
    # Another thread may clear the cache, so the result is built in a separate dict.
    found = {word: vector for word in words if (vector := kept.get(word)) is not None}
    new = [word for word in words if word not in found]
    found.update(zip(new, encode([word.replace("_", " ") for word in new]), strict=True))
    kept.update(found)
    if len(kept) > MOST_ENCODED_WORDS_KEPT:
        kept.clear()
    return np.array([found[word] for word in words], np.float32)
