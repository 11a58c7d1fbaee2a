"""Encoding the wordnet's synsets and words, and storing the vectors so that it is done once."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from lexstore.db.changes import wordnet_revision
from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of, insert
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, encode, load_encoder
from lexstore.embeddings.shipped_vectors import TEXT_KEY, shipped_keys, shipped_vectors
from lexstore.embeddings.spaces import DEFAULT_SPACE, MINILM, record_space, writing_vectors
from lexstore.embeddings.synset_vectors import Codes, quantize
from lexstore.progress import progress

TEXTS_PER_STEP = 1024
TEXTS_PER_WRITE = 16 * TEXTS_PER_STEP

# Any change to a synset's text deletes its vector, so a stored vector is never out of date.
A_SYNSET_LACKS_ITS_VECTOR = "from synsets anti join synset_vectors on synset_id = id limit 1"
MISSING_SYNSETS = f"""
    select synset_id, pos, text, shipped_row
    from (from synset_texts anti join synset_vectors using (synset_id))
    left join shipped_keys on key = {TEXT_KEY}
    order by pos, synset_id
"""

STORED = f"from embeddings where space = '{DEFAULT_SPACE}'"
NOT_STORED = f"text not in (select word {STORED})"
DEFINITION_WORDS = "select unnest(tokenize(definition)) from {} except select word from stopwords"
ALL_WORDS = DEFINITION_WORDS.format("synsets") + " union select form from senses"
SOME_WORDS = DEFINITION_WORDS.format("(from synsets where hash(id) % 256 = 0)")
OVER_50_ARE_MISSING = f"from ({SOME_WORDS}) as words (text) where {NOT_STORED} offset 50"
WORDS_DIFFER = f"""
    from ({ALL_WORDS}) as words (text) full join (select word {STORED}) on word = text
    where word is null or text is null
    limit 1
"""


def prepare_synset_vectors(db: Database) -> None:
    """Give every synset a vector: the shipped one if its text is the same, else the encoder's."""
    while _has_rows(db, A_SYNSET_LACKS_ITS_VECTOR):
        revision = db.revision
        missing = Queries(db.read()).table(MISSING_SYNSETS, shipped_keys=shipped_keys())
        if known := missing.filter(missing["shipped_row"].is_valid()):
            _store_synsets(db, known, shipped_vectors(known["shipped_row"].to_numpy()), revision)
        others = missing.filter(missing["shipped_row"].is_null())
        for stage, vectors in _encode_in_stages(others, "Encoding synsets, once"):
            _store_synsets(db, stage, quantize(vectors), revision)


def prepare_gloss_words(db: Database) -> None:
    """Keep a vector in the default space for the words of definitions, stop words aside."""
    # These vectors are only a cache, since a missing word is encoded on demand. So it is enough to
    # check a sample of the words.
    if _has_rows(db, OVER_50_ARE_MISSING):
        _store_words(db, DEFINITION_WORDS.format("synsets"), "Encoding definitions' words, once")


def prepare_words(db: Database) -> None:
    """Keep a vector in the default space for each lemma and word of a definition, and no other."""
    if _has_rows(db, WORDS_DIFFER):
        _change_words(db, f"delete {STORED} and word not in ({ALL_WORDS})")
        _store_words(db, ALL_WORDS, "Encoding the wordnet's words, once")


def _has_rows(db: Database, query: str) -> bool:
    return db.cached(query, lambda: bool(Queries(db.read()).rows(query)))


def _store_synsets(db: Database, synsets: pa.Table, codes: Codes, revision: str) -> None:
    with writing_vectors(db) as connection:
        # Another process may have changed the wordnet, or stored these vectors, in the meantime.
        if wordnet_revision(connection) == revision:
            delete = "delete from synset_vectors where synset_id in (from stage)"
            Queries(connection).rows(delete, stage=synsets.select(["synset_id"]))
            insert(connection, "synset_vectors", _with_vectors(synsets.drop("shipped_row"), codes))


def _store_words(db: Database, words: str, label: str) -> None:
    # Lemmas come last, so that the macros can tell by them alone whether all words are there.
    order = "text in (select form from senses), text"
    missing = f"from ({words}) as words (text) where {NOT_STORED} order by {order}"
    add = f"insert into embeddings select '{DEFAULT_SPACE}', * from stage where {NOT_STORED}"
    for stage, vectors in _encode_in_stages(Queries(db.read()).table(missing), label):
        _change_words(db, add, stage=_with_vectors(stage, vectors))


def _change_words(db: Database, statement: str, **tables: pa.Table) -> None:
    with writing_vectors(db) as connection:
        Queries(connection).rows(statement, **tables)
        (count,) = Queries(connection).column(f"select count(*) {STORED}")
        record_space(connection, replace(MINILM, words=count))


def _encode_in_stages(rows: pa.Table, label: str) -> Iterator[tuple[pa.Table, Vectors]]:
    """Encode the column `text` in batches, so that the caller can save each as it is ready."""
    if len(rows) == 0:
        return
    load_encoder()
    with progress(label, len(rows)) as advance:
        for stage in chunks_of(rows, TEXTS_PER_WRITE):
            parts = []
            for step in chunks_of(stage, TEXTS_PER_STEP):
                parts.append(encode(step["text"].to_pylist()))
                advance(len(step))
            yield stage, np.concatenate(parts)


def _with_vectors(stage: pa.Table, vectors: Vectors | Codes) -> pa.Table:
    column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), DIMENSIONS)
    return stage.append_column("vector", column)
