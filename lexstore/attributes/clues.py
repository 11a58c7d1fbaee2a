"""Fetching the evidence of the meaning_space paper for a chunk of triples, from sql/attributes."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

from lexstore.attributes.protocol import TRIPLE
from lexstore.lexicon.word_vectors import vector_table
from lexstore.store.database import Database

Triple = tuple[str, str, str]
Pair = tuple[str, str]
PAIR = ("concept", "attribute")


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
    """The evidence on some triples. Each kind is fetched when asked for, on one thread."""

    def __init__(
        self, db: Database, triples: Sequence[Triple], space: str, extras: Sequence[str]
    ) -> None:
        self._db = db
        self._connection = db.read()
        self._triples = triples
        self._space = space
        self._extras = list(extras)
        self._load("clue_concepts", ["word"], {(word,) for t in triples for word in t[:2]})
        self._connection.execute(
            "create or replace temp table clue_senses as from lookup_words('clue_concepts')"
        )

    def concepts_in_wordnet(self) -> set[str]:
        return set(self._column("select distinct word from clue_senses"))

    def words_in_space(self) -> set[str]:
        stored = set(self._triple_vectors["word"].to_pylist())
        return stored | {name for name, lemma in self._lemmas.items() if lemma in stored}

    def matches(self, pairs: Iterable[Pair]) -> dict[Pair, Match]:
        self._load("clue_pairs", PAIR, set(pairs))
        rows = self._connection.execute(
            "select concept, attribute, name, distance, source, text "
            f"from text_matches('clue_pairs', '{self._texts}')"
        ).fetchall()
        return {row[:2]: Match(*row[2:]) for row in rows}

    def closest(self, pairs: Iterable[Pair]) -> dict[Pair, Closest]:
        self._load("clue_pairs", PAIR, set(pairs))
        words = self._column(
            f"select unnest(tokens) from {self._texts} semi join clue_pairs using (concept) "
            "except select word from stopwords"
        )
        words = list(set(words).difference(self._triple_vectors["word"].to_pylist()))
        vectors = [self._triple_vectors, vector_table(self._db, self._space, words)]
        self._connection.register("clue_vectors", pa.concat_tables(vectors))
        rows = self._connection.execute(
            "select concept, attribute, word, cosine, name, distance "
            f"from closest_words('clue_pairs', '{self._texts}', 'clue_vectors')"
        ).fetchall()
        return {row[:2]: Closest(*row[2:]) for row in rows}

    def cosines(self, triples: Iterable[Triple]) -> dict[Triple, Cosines]:
        as_words = {triple: self._as_words(triple) for triple in triples}
        self._load("clue_triples", TRIPLE, set(as_words.values()))
        self._connection.register("clue_vectors", self._triple_vectors)
        rows = self._connection.execute(
            "from triple_cosines('clue_triples', 'clue_vectors')"
        ).fetchall()
        found = {row[:3]: Cosines(*row[3:]) for row in rows}
        return {triple: found[words] for triple, words in as_words.items()}

    @cached_property
    def _texts(self) -> str:
        self._connection.execute(
            "create or replace temp table clue_texts as from concept_texts('clue_senses', ?)",
            [self._extras],
        )
        return "clue_texts"

    @cached_property
    def _triple_vectors(self) -> pa.Table:
        words = {word for triple in self._triples for word in self._as_words(triple)}
        return vector_table(self._db, self._space, list(words))

    @cached_property
    def _lemmas(self) -> dict[str, str]:
        """The word whose vector stands for each concept that was given as a synset."""
        named = self._connection.execute("select word, lemma from clue_senses where match = 'id'")
        return dict(named.fetchall())

    def _as_words(self, triple: Triple) -> Triple:
        first, second, attribute = triple
        return self._lemmas.get(first, first), self._lemmas.get(second, second), attribute

    def _load(self, table: str, names: Sequence[str], rows: Iterable[tuple[str, ...]]) -> None:
        columns = list(zip(*rows, strict=True)) or [() for _ in names]
        arrays = [pa.array(column, pa.string()) for column in columns]
        # DuckDB plans better for a table of its own, whose size it knows.
        self._connection.register("incoming", pa.table(arrays, names))
        self._connection.execute(f"create or replace temp table {table} as from incoming")

    def _column(self, query: str) -> list[str]:
        return [value for (value,) in self._connection.execute(query).fetchall()]


def pairs_of(*triples: Triple) -> list[Pair]:
    """Each concept of each triple, with the attribute."""
    return [(concept, triple[2]) for triple in triples for concept in triple[:2]]
