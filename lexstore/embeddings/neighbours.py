"""Cosine similarity between words, and the words and synsets nearest to a text."""

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of, numbered
from lexstore.embeddings.encoder import encode
from lexstore.embeddings.encoding import prepare_synset_vectors, prepare_words
from lexstore.embeddings.spaces import DEFAULT_SPACE, find_space, scanning
from lexstore.embeddings.synset_vectors import load_synset_vectors
from lexstore.embeddings.word_vectors import vector_table
from lexstore.errors import LexstoreError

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


def require_vector(db: Database, space: str, word: str) -> list[float]:
    found = vector_table(db, space, [word])
    if len(found) == 0:
        raise LexstoreError(
            f"The space {space} has no vector for {word!r}. Check the spelling and the case, or "
            "leave out --embeddings: the default space has a vector for any text."
        )
    vector: list[float] = found["vector"][0].as_py()
    return vector


def nearest_words(db: Database, space: str, word: str, top: int) -> list[tuple[str, float]]:
    vector = require_vector(db, space, word)
    if space == DEFAULT_SPACE:
        prepare_words(db)
    with scanning(db, find_space(db.read(), space)) as connection:
        return connection.execute(
            "from words_near_vector(?, ?, ?, other_than := ?)", [vector, space, top, word]
        ).fetchall()


def nearest_synsets(db: Database, text: str, top: int) -> list[tuple[str, str, str, float]]:
    """The id, name, definition and cosine of each."""
    prepare_synset_vectors(db)
    vectors = load_synset_vectors(db)
    (rows,), (scores,) = vectors.nearest(encode([text]), top)
    found = db.read().execute(
        "select id, name, definition, cosine "
        "from (select unnest(?::text[]) as id, unnest(?::double[]) as cosine) "
        "join synsets using (id) order by cosine desc, id",
        [[vectors.ids[row] for row in rows], scores.tolist()],
    )
    return found.fetchall()
