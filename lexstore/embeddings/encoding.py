"""Encoding the wordnet into the store: its synsets, and its words. Each is done once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of, insert
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, encode, load_encoder
from lexstore.embeddings.spaces import DEFAULT_SPACE, find_space, record_space, writing_vectors
from lexstore.embeddings.synset_vectors import Codes, quantize
from lexstore.progress import progress

TEXTS_PER_STEP = 1024
TEXTS_PER_WRITE = 16 * TEXTS_PER_STEP

# Building every text takes ten times as long as comparing sums of their lengths, weighted by id.
SYNSETS_ARE_ENCODED = """
    with pieces as (
        select id, strlen(definition) + 1 as bytes from synsets
        union all
        select synset_id, strlen(lemma) + 2 from senses where position <= 4
        union all
        select synset_id, -strlen(text) - 1 from synset_vectors
    )
    select coalesce(sum((hash(id) >> 32)::bigint * bytes), 0) = 0 from pieces
"""
SYNSETS_TO_ENCODE = """
    from synset_texts anti join synset_vectors using (synset_id, text) order by pos, synset_id
"""

DEFINITION_WORDS = "select unnest(tokenize(definition)) from {} except select word from stopwords"
SOME_SYNSETS = "(select definition from synsets where hash(id) % 256 = 0)"
STRAGGLERS = 50
NOT_STORED = "text not in (select word from embeddings where space = $1)"


def prepare_synset_vectors(db: Database) -> None:
    """Encode the synsets that have no vector for their present text."""
    check = partial(Queries(db.read()).column, SYNSETS_ARE_ENCODED)
    if db.cached(SYNSETS_ARE_ENCODED, check) == [True]:
        return
    missing = db.read().sql(SYNSETS_TO_ENCODE)
    for stage, vectors in _encode_in_stages(missing.to_arrow_table(), "Encoding synsets, once"):
        with writing_vectors(db) as connection:
            Queries(connection).rows(
                "delete from synset_vectors where synset_id in (select synset_id from stage)",
                stage=stage,
            )
            insert(connection, "synset_vectors", _with_vectors(stage, quantize(vectors)))
    with db.write() as connection:
        connection.execute(
            "delete from synset_vectors where synset_id not in (select id from synsets)"
        )


def prepare_gloss_words(db: Database) -> None:
    """Keep a vector in the default space for the words of definitions, stop words aside."""
    # They only save time, as a word that is not stored is encoded when needed: a sample will do.
    sample = DEFINITION_WORDS.format(SOME_SYNSETS)
    if len(db.cached(sample, lambda: _missing_words(db, sample))) > STRAGGLERS:
        _prepare_words(db, DEFINITION_WORDS.format("synsets"), "Encoding definitions' words, once")


def prepare_words(db: Database) -> None:
    """Keep a vector in the default space for every word of a definition and every lemma."""
    words = DEFINITION_WORDS.format("synsets") + " union select form from senses"
    db.cached(words, lambda: _prepare_words(db, words, "Encoding the wordnet's words, once"))


def _missing_words(db: Database, words: str) -> pa.Table:
    query = f"from ({words}) as words (text) where {NOT_STORED} order by text"
    return db.read().sql(query, params=[DEFAULT_SPACE]).to_arrow_table()


def _prepare_words(db: Database, words: str, label: str) -> None:
    for stage, vectors in _encode_in_stages(_missing_words(db, words), label):
        with writing_vectors(db) as connection:
            (added,) = Queries(connection).column(
                f"insert into embeddings select $1, text, vector from stage where {NOT_STORED}",
                DEFAULT_SPACE,
                stage=_with_vectors(stage, vectors),
            )
            space = find_space(connection, DEFAULT_SPACE)
            record_space(connection, replace(space, words=space.words + added))


def _encode_in_stages(rows: pa.Table, label: str) -> Iterator[tuple[pa.Table, Vectors]]:
    """Encode the column `text`. Each stage is saved as it comes, so an interruption loses one."""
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
