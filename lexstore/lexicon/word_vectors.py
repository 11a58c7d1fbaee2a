"""The vectors of given words, from any space."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.lexicon.encoder import DIMENSIONS, Vectors, encode
from lexstore.store.database import Database
from lexstore.store.spaces import DEFAULT_SPACE, find_space, scanning

SCHEMA = pa.schema({"word": pa.string(), "vector": pa.list_(pa.float32())})


def vector_table(db: Database, space: str, words: Sequence[str]) -> pa.Table:
    """`word` and `vector` for each distinct word that the space has.

    The default space has every word: what is not in the store is encoded, with the same result.
    """
    with scanning(db, find_space(db.read(), space)) as connection:
        connection.register("asked_words", pa.table({"word": pa.array(words, pa.string())}))
        found = connection.execute("from word_vectors('asked_words', ?)", [space])
        stored = found.to_arrow_table().cast(SCHEMA)
        connection.unregister("asked_words")
    if space != DEFAULT_SPACE:
        return stored
    others = sorted(set(words) - set(stored["word"].to_pylist()))
    numbers = encode([word.replace("_", " ") for word in others]).ravel()
    encoded = pa.table(
        [others, pa.FixedSizeListArray.from_arrays(numbers, DIMENSIONS)], SCHEMA.names
    )
    return pa.concat_tables([stored, encoded.cast(SCHEMA)])


def word_vectors(
    db: Database, space: str, words: Sequence[str]
) -> tuple[Vectors, NDArray[np.bool_]]:
    """A unit vector for each word, and whether the space has the word. If not, its row is zeros."""
    table = vector_table(db, space, words)
    row_of = {word: row for row, word in enumerate(table["word"].to_pylist())}
    rows = np.array([row_of.get(word, -1) for word in words], dtype=np.intp)
    dimensions = find_space(db.read(), space).dimensions
    known = np.asarray(table["vector"].combine_chunks().flatten()).reshape(-1, dimensions)
    units = known / np.linalg.norm(known, axis=1, keepdims=True)
    return np.vstack([units, np.zeros(dimensions, np.float32)])[rows], rows >= 0
