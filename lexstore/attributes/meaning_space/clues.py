"""Fetching the evidence of the meaning_space paper for a chunk of triples, from sql/attributes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

from lexstore.attributes.protocol import TRIPLE, Triple
from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.db.queries import Queries, table_of
from lexstore.embeddings.word_vectors import vector_table

Pair = tuple[str, str]
PAIR = ("concept", "attribute")
MATCHES = """
    select concept, attribute, name, distance, source, text
    from text_matches('clue_pairs', 'clue_texts')
"""
WORDS_OF_TEXTS = """
    select unnest(tokens) from clue_texts semi join clue_pairs using (concept)
    except
    select word from stopwords
"""
CLOSEST = """
    select concept, attribute, word, cosine, name, distance
    from closest_words('clue_pairs', 'clue_texts', 'clue_vectors')
"""


class Match(NamedTuple):
    synset: str
    distance: int
    source: str
    text: str


class Closest(NamedTuple):
    word: str
    cosine: float
    synset: str
    distance: int


class Cosines(NamedTuple):
    """With the attribute: of each concept, and of the first minus the second."""

    first: float | None
    second: float | None
    difference: float | None


class Clues:
    """The evidence on some triples. Each kind is fetched when asked for, through `queries`."""

    def __init__(
        self, db: Database, queries: Queries, triples: Sequence[Triple], space: str
    ) -> None:
        self._db, self._queries, self._triples, self._space = db, queries, triples, space
        concepts = list({word for triple in triples for word in triple[:2]})
        queries.keep(
            clue_concepts={"word": concepts}, clue_senses="from lookup_words('clue_concepts')"
        )

    def read_texts(self, extras: Sequence[str]) -> None:
        """Gather the concepts' texts, which `matches` and `closest` search."""
        listed = ", ".join(map(literal, extras))
        self._queries.keep(clue_texts=f"from concept_texts('clue_senses', [{listed}])")

    def concepts_in_wordnet(self) -> set[str]:
        return set(self._queries.column("select distinct word from clue_senses"))

    def words_in_space(self) -> set[str]:
        stored = set(self._triple_vectors["word"].to_pylist())
        return stored | {name for name, lemma in self._lemmas.items() if lemma in stored}

    def matches(self, pairs: Iterable[Pair]) -> dict[Pair, Match]:
        rows = self._queries.rows(MATCHES, clue_pairs=_distinct(PAIR, pairs))
        return {row[:2]: Match(*row[2:]) for row in rows}

    def closest(self, pairs: Iterable[Pair]) -> dict[Pair, Closest]:
        self._queries.keep(clue_pairs=_distinct(PAIR, pairs))
        words = set(self._queries.column(WORDS_OF_TEXTS))
        others = list(words.difference(self._triple_vectors["word"].to_pylist()))
        vectors = [self._triple_vectors, vector_table(self._db, self._space, others)]
        rows = self._queries.rows(CLOSEST, clue_vectors=pa.concat_tables(vectors))
        return {row[:2]: Closest(*row[2:]) for row in rows}

    def cosines(self, triples: Iterable[Triple]) -> dict[Triple, Cosines]:
        as_words = {triple: self._as_words(triple) for triple in triples}
        rows = self._queries.rows(
            "from triple_cosines('clue_triples', 'clue_vectors')",
            clue_triples=_distinct(TRIPLE, as_words.values()),
            clue_vectors=self._triple_vectors,
        )
        found = {row[:3]: Cosines(*row[3:]) for row in rows}
        return {triple: found[words] for triple, words in as_words.items()}

    @cached_property
    def _triple_vectors(self) -> pa.Table:
        words = {word for triple in self._triples for word in self._as_words(triple)}
        return vector_table(self._db, self._space, list(words))

    @cached_property
    def _lemmas(self) -> dict[str, str]:
        """The word whose vector stands for each concept that was given as a synset."""
        return dict(self._queries.rows("select word, lemma from clue_senses where match = 'id'"))

    def _as_words(self, triple: Triple) -> Triple:
        first, second, attribute = triple
        return self._lemmas.get(first, first), self._lemmas.get(second, second), attribute


@contextmanager
def clues_on(db: Database, triples: Sequence[Triple], space: str) -> Iterator[Clues]:
    with Queries(db.read()) as queries:
        yield Clues(db, queries, triples, space)


def pairs_of(*triples: Triple) -> list[Pair]:
    """Each concept of each triple, with the attribute."""
    return [(concept, triple[2]) for triple in triples for concept in triple[:2]]


def _distinct(names: Sequence[str], rows: Iterable[tuple[str, ...]]) -> pa.Table:
    return table_of(set(rows), pa.schema(dict.fromkeys(names, pa.string())))
