"""The vectors of given words, from any space."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, encode
from lexstore.embeddings.spaces import DEFAULT_SPACE, find_space, scanning

WORDS_PER_BLOCK = 2048
MOST_ENCODED_WORDS_KEPT = 30_000
SCHEMA = pa.schema({"word": pa.string(), "vector": pa.list_(pa.float32())})


def vector_table(db: Database, space: str, words: Sequence[str]) -> pa.Table:
    """`word` and `vector` for each distinct word that the space has.

    The default space has every word: what is not in the store is encoded, with the same result.
    """
    with scanning(db, find_space(db.read(), space)) as connection:
        query = "from word_vectors('asked_words', ?)"
        stored = Queries(connection).table(query, space, asked_words={"word": words}).cast(SCHEMA)
    if space != DEFAULT_SPACE:
        return stored
    others = sorted(set(words) - set(stored["word"].to_pylist()))
    numbers = _encoded(db, others).ravel()
    encoded = pa.table(
        [others, pa.FixedSizeListArray.from_arrays(numbers, DIMENSIONS)], SCHEMA.names
    )
    return pa.concat_tables([stored, encoded.cast(SCHEMA)])


def unit_vectors(db: Database, words: Sequence[str]) -> dict[str, Vectors]:
    """Each word's vector in the default space."""
    found: dict[str, Vectors] = {}
    for batch in vector_table(db, DEFAULT_SPACE, words).to_batches(WORDS_PER_BLOCK):
        vectors = np.asarray(batch["vector"].flatten()).reshape(-1, DIMENSIONS)
        units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        found.update(zip(batch["word"].to_pylist(), units, strict=True))
    return found


def _encoded(db: Database, words: Sequence[str]) -> Vectors:
    """Vectors are kept for a while, as the chunks of a batch mostly ask for the same words."""
    kept: dict[str, Vectors] = db.cached(_encoded, dict)
    new = [word for word in words if word not in kept]
    kept.update(zip(new, encode([word.replace("_", " ") for word in new]), strict=True))
    vectors = np.array([kept[word] for word in words], np.float32)
    if len(kept) > MOST_ENCODED_WORDS_KEPT:
        kept.clear()
    return vectors
