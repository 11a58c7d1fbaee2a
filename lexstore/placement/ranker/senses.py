"""Preparing the senses to place: their entries parsed, their vectors and their parts of speech.

The query encoder is a copy of MiniLM, fine-tuned to map an entry to the vector of its parent and to
predict its word class. The synsets' vectors come from the usual encoder, so the query encoder works
with any wordnet.
"""

import numpy as np
import pyarrow as pa

from lexstore.db.queries import Queries, numbered, with_columns
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, encode, load_encoder
from lexstore.inference import in_blocks, session_of, shipped
from lexstore.placement.entries import parse_entries

QUERY_ENCODER = "ranker-query-encoder.onnx"
# An individual is a noun that names one person, place, body or work.
WORD_CLASSES = ("n", "v", "a", "r", "individual")
MAX_TOKENS = 56
TEXTS_PER_BLOCK = 32
LARGEST_TERM_WEIGHT = 0.7
# A part of speech's probability is multiplied by 1 + this * its share of the term's known uses.
KNOWN_USAGE_WEIGHT = 8
USAGE = """
    select item, pos, sum(tag_count + 1) / sum(sum(tag_count + 1)) over (partition by item)
    from terms
    join word_senses('terms') using (word)
    group by item, pos
"""


def prepare_senses(
    queries: Queries, items: pa.Table, possible_pos: str
) -> tuple[pa.Table, Vectors]:
    """The parsed senses, numbered from 0, and their query vectors.

    A sense that was given no part of speech gets the likeliest of `possible_pos`.
    """
    senses = numbered(parse_entries(items))
    vectors, classes = _encode_queries(query_texts(senses))
    chances, individual = classes[:, :-1].astype(float), classes[:, -1]
    chances[:, 0] += individual
    individual = individual / chances[:, 0]
    terms = pa.table({"item": senses["item"], "word": senses["term"]})
    for item, pos, share in queries.rows(USAGE, terms=terms):
        chances[item, WORD_CLASSES.index(pos)] *= 1 + KNOWN_USAGE_WEIGHT * share
    for row, given in zip(chances, items["pos"].to_pylist(), strict=True):
        row *= [pos in (given or possible_pos) for pos in WORD_CLASSES[:-1]]
    best = chances.argmax(axis=1)
    return with_columns(
        senses,
        pos=pa.array(WORD_CLASSES).take(best),
        pos_chance=chances.max(axis=1) / chances.sum(axis=1),
        individual=individual * (best == 0),
    ), vectors


def text_vectors(senses: pa.Table) -> dict[str, Vectors]:
    """The vectors of each sense's term, definition and subject, and a blend of the first two."""
    terms = senses["term"].to_pylist()
    definitions = senses["definition"].fill_null(senses["term"]).to_pylist()
    texts = [*terms, *definitions, *senses["subject"].fill_null("").to_pylist()]
    row_of = {text: row for row, text in enumerate(set(texts))}
    term, definition, subject = np.split(encode(list(row_of))[[row_of[t] for t in texts]], 3)
    # A term that the encoder can't relate to its definition, such as an acronym, is noise.
    weight = np.clip(2 * (term * definition).sum(axis=1), 0, LARGEST_TERM_WEIGHT)
    blend = definition + weight[:, None] * term
    return {"term": term, "definition": definition, "subject": subject, "blend": blend}


def query_text(term: str, subject: str | None, definition: str | None) -> str:
    return f"{term}{f' ({subject})' if subject else ''}: {definition or ''}"


def query_texts(senses: pa.Table) -> list[str]:
    rows = senses.select(["term", "subject", "definition"]).to_pylist()
    return [query_text(**row) for row in rows]


def _encode_queries(texts: list[str]) -> tuple[Vectors, Vectors]:
    """For each text, a unit vector and the probability of each of WORD_CLASSES."""
    encoder, session = load_encoder(), session_of(shipped(QUERY_ENCODER))
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    scores = np.empty((len(texts), len(WORD_CLASSES)), np.float32)

    def fill(block: slice) -> None:
        # The int8 model computes its quantization scales over the whole batch, so texts are encoded
        # one at a time to keep them from affecting each other.
        for row in range(len(texts))[block]:
            *ids, end = encoder.token_ids(texts[row])
            given = np.array([[*ids[: MAX_TOKENS - 1], end]], np.int64)
            vectors[row], scores[row] = session.run(None, {"ids": given})

    in_blocks(fill, len(texts), TEXTS_PER_BLOCK)
    odds = np.exp(scores)
    return vectors, odds / odds.sum(axis=1, keepdims=True)
