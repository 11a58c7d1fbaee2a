"""Preparing the senses to place: their entries parsed, their vectors and their parts of speech."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lexstore.db.queries import Queries, numbered
from lexstore.embeddings.encoder import Vectors, encode
from lexstore.placement.entries import parse_entry
from lexstore.placement.ranker.query_encoder import encode_queries, query_text

PARTS_OF_SPEECH = "nvar"
LARGEST_TERM_WEIGHT = 0.7
# A part of speech in which the wordnet always has the term is this much likelier for it.
KNOWN_USAGE_WEIGHT = 8

TEXTS = pa.schema(
    dict.fromkeys(["term", "subject", "definition"], pa.string())
    | dict.fromkeys(["aliases", "short_clauses"], pa.list_(pa.string()))
)
USAGE = """
    select item, instr('nvar', pos) - 1, sum(tag_count + 1) / sum(sum(tag_count + 1)) over by_item
    from terms
    join word_senses('terms') using (word)
    group by item, pos
    window by_item as (partition by item)
"""


@dataclass(frozen=True)
class SenseVectors:
    """One row for each sense. `blend` mixes term and definition; `agreement` is their cosine."""

    query: Vectors
    term: Vectors
    definition: Vectors
    subject: Vectors
    blend: Vectors
    agreement: Vectors

    @classmethod
    def of(cls, senses: pa.Table, query: Vectors) -> "SenseVectors":
        terms = senses["term"].to_pylist()
        definitions = senses["definition"].fill_null(senses["term"]).to_pylist()
        texts = [*terms, *definitions, *senses["subject"].fill_null("").to_pylist()]
        row_of = {text: row for row, text in enumerate(set(texts))}
        vectors = encode(list(row_of))[[row_of[text] for text in texts]]
        term, definition, subject = np.split(vectors, 3)
        agreement = (term * definition).sum(axis=1)
        # A term that the encoder can't relate to its definition, such as an acronym, is noise.
        weight = np.clip(2 * agreement, 0, LARGEST_TERM_WEIGHT)
        blend = definition + weight[:, None] * term
        return cls(query, term, definition, subject, blend, agreement)


def parsed_texts(items: pa.Table) -> pa.Table:
    """Each item's term and parsed entry. Its subject is the user's domain and its own labels."""
    rows = []
    for item in items.to_pylist():
        entry = parse_entry(item["term"], item["definition"])
        subject = ", ".join(filter(None, [item["domain"], *entry.labels]))
        rows.append(vars(entry) | {"term": item["term"], "subject": subject or None})
    return pa.Table.from_pylist(rows, TEXTS)


def query_texts(texts: pa.Table) -> list[str]:
    return [query_text(row["term"], row["subject"], row["definition"]) for row in texts.to_pylist()]


def prepared_senses(
    queries: Queries, items: pa.Table, possible_pos: str
) -> tuple[pa.Table, Vectors]:
    """The senses, numbered from 0, and their query vectors.

    A sense that was given no part of speech gets the likeliest of `possible_pos`.
    """
    senses = numbered(parsed_texts(items))
    vectors, classes = encode_queries(query_texts(senses))
    chances, individual = classes[:, :-1].astype(float), classes[:, -1]
    chances[:, 0] += individual
    individual = individual / chances[:, 0]
    terms = senses.select(["item", "term"]).rename_columns(["item", "word"])
    for item, pos, share in queries.rows(USAGE, terms=terms):
        chances[item, pos] *= 1 + KNOWN_USAGE_WEIGHT * share
    for row, given in zip(chances, items["pos"].to_pylist(), strict=True):
        row *= [pos in (given or possible_pos) for pos in PARTS_OF_SPEECH]
    best = chances.argmax(axis=1)
    columns = {
        "pos": pa.array([PARTS_OF_SPEECH[number] for number in best], pa.string()),
        "pos_chance": pa.array(chances.max(axis=1) / chances.sum(axis=1)),
        "individual": pa.array(individual * (best == 0)),
    }
    for name, values in columns.items():
        senses = senses.append_column(name, values)
    return senses, vectors
