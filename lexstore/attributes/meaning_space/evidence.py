"""Fetching the evidence of the meaning_space paper for a chunk of triples, from sql/attributes."""

from collections.abc import Iterable, Sequence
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
PLACE = "name || if(distance = 0, '', ' (' || distance || ' up)')"
MATCHES = f"""
    select
        concept, attribute, distance,
        {PLACE} || ': ' || if(source = 'definition', '', source || ' ') || '"' || text || '"'
    from text_matches('asked_pairs', 'asked_texts')
"""
WORDS_OF_TEXTS = """
    select unnest(tokens) from asked_texts semi join asked_pairs using (concept)
    except
    select word from stopwords
"""
CLOSEST = f"""
    select concept, attribute, word, cosine, {PLACE}
    from closest_words('asked_pairs', 'asked_texts', 'asked_vectors')
"""


class TextMatch(NamedTuple):
    distance: int
    citation: str


class ClosestWord(NamedTuple):
    word: str
    cosine: float
    place: str

    def __str__(self) -> str:
        return f"'{self.word}' at {self.cosine:.3f} in {self.place}"


class PaperEvidence(Queries):
    """The evidence on some triples. Each kind is fetched when asked for, in a `with` block."""

    def __init__(self, db: Database, triples: Sequence[Triple], space: str) -> None:
        super().__init__(db.read())
        self._db, self.triples, self._space = db, triples, space
        self._concepts = {word for triple in triples for word in triple[:2]}
        self.keep(asked={"word": list(self._concepts)}, asked_senses="from lookup_words('asked')")

    def concepts_not_in_wordnet(self) -> set[str]:
        return self._concepts - set(self.column("select distinct word from asked_senses"))

    def words_not_in_space(self) -> set[str]:
        stored = set(self._vectors["word"].to_pylist())
        words = {word for triple in self.triples for word in triple}
        return {word for word in words if self._lemmas.get(word, word) not in stored}

    def matches(self, extras: Sequence[str]) -> dict[Pair, TextMatch]:
        """This also gathers the concepts' texts, which `closest` searches."""
        listed = ", ".join(map(literal, extras))
        self.keep(asked_texts=f"from concept_texts('asked_senses', [{listed}])")
        rows = self.rows(MATCHES, asked_pairs=_distinct(PAIR, pairs_of(*self.triples)))
        return {row[:2]: TextMatch(*row[2:]) for row in rows}

    def closest(self, pairs: Iterable[Pair]) -> dict[Pair, ClosestWord]:
        self.keep(asked_pairs=_distinct(PAIR, pairs))
        others = set(self.column(WORDS_OF_TEXTS)).difference(self._vectors["word"].to_pylist())
        vectors = [self._vectors, vector_table(self._db, self._space, list(others))]
        rows = self.rows(CLOSEST, asked_vectors=pa.concat_tables(vectors))
        return {row[:2]: ClosestWord(*row[2:]) for row in rows}

    def cosines(self, triples: Sequence[Triple]) -> list[tuple[float | None, ...]]:
        """Each triple's attribute with either concept, and with the first minus the second."""
        as_words = [self._as_words(triple) for triple in triples]
        rows = self.rows(
            "from triple_cosines('asked_triples', 'asked_vectors')",
            asked_triples=_distinct(TRIPLE, as_words),
            asked_vectors=self._vectors,
        )
        found = {row[:3]: row[3:] for row in rows}
        return [found[words] for words in as_words]

    @cached_property
    def _vectors(self) -> pa.Table:
        words = {word for triple in self.triples for word in self._as_words(triple)}
        return vector_table(self._db, self._space, list(words))

    @cached_property
    def _lemmas(self) -> dict[str, str]:
        """The word whose vector stands for each concept that was given as a synset."""
        return dict(self.rows("select word, lemma from asked_senses where match = 'id'"))

    def _as_words(self, triple: Triple) -> tuple[str, ...]:
        return *(self._lemmas.get(concept, concept) for concept in triple[:2]), triple[2]


def pairs_of(*triples: Triple) -> list[Pair]:
    """Each concept of each triple, with the attribute."""
    return [(concept, triple[2]) for triple in triples for concept in triple[:2]]


def _distinct(names: Sequence[str], rows: Iterable[tuple[str, ...]]) -> pa.Table:
    return table_of(set(rows), pa.schema(dict.fromkeys(names, pa.string())))
