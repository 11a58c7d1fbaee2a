"""What a typed word is taken to mean: its senses, weighted by how likely each is meant."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import Vectors
from lexstore.embeddings.synset_vectors import Codes, quantize, vectors_in
from lexstore.embeddings.word_vectors import unit_vectors

CONCRETE_CATEGORIES = frozenset(
    f"noun.{kind}"
    for kind in ("animal", "artifact", "body", "food", "object", "person", "plant", "substance")
)

# What makes a sense the likely one, as terms of a log weight.
FIT_TO_THE_WORD = 10.0
EARLY_IN_THE_ENTRY = 0.7
OFTEN_TAGGED = 0.3
CONCRETE = 1.0

SENSES = """
    select
        word, synset_id, name, definition, base, found.pos, sense_number, tag_count, category,
        match = 'id'
    from lookup_words('inquiry') as found
    join synsets on id = synset_id
    order by rank
"""
VECTORS = "select synset_id, vector from synset_vectors semi join inquiry using (synset_id)"


class Sense(NamedTuple):
    synset_id: str
    name: str
    definition: str
    base: str
    pos: str
    number: int
    tag_count: int
    category: str | None
    is_named: bool


class Found(Enum):
    """How the wordnet has what was typed."""

    WHOLE = auto()
    AS_ID = auto()
    IN_PARTS = auto()
    NOT = auto()


class _Entry(NamedTuple):
    wording: str
    found: Found
    senses: list[Sense]


@dataclass(frozen=True, eq=False)
class Reading:
    """A word, phrase or synset. The likeliest sense comes first, and weighs 1.

    `is_minor_sense` says that the word on its own would be taken to mean something else.
    """

    typed: str
    wording: str
    found: Found
    word_vector: Vectors
    senses: tuple[Sense, ...]
    weights: tuple[float, ...]
    sense_vectors: Vectors
    is_minor_sense: bool = False

    @cached_property
    def gloss_vector(self) -> Vectors:
        """The weighted mean of the senses' vectors. An unknown word stands for itself."""
        if not self.senses:
            return self.word_vector
        return unit(np.array(self.weights, np.float32) @ self.sense_vectors)

    @cached_property
    def vector(self) -> Vectors:
        return unit(self.word_vector + self.gloss_vector)

    @cached_property
    def codes(self) -> Codes:
        return quantize(self.vector)

    @cached_property
    def identity(self) -> tuple[str, ...]:
        """Equal for two spellings of one thing, such as Dogs and dog.n.01."""
        if self.found in (Found.WHOLE, Found.AS_ID):
            return self.senses[0].synset_id, self.senses[0].base
        return (self.wording,)


Pair = tuple[Reading, Reading]
"""A concept and an attribute."""


def read_words(
    db: Database, concepts: Iterable[str], attributes: Iterable[str] = ()
) -> tuple[dict[str, Reading], dict[str, Reading]]:
    """The readings of the concepts, which are nouns if they can be, and of the attributes."""
    concepts, attributes = set(concepts), set(attributes)
    words = sorted(concepts | attributes)
    queries = Queries(db.read())
    entries = _look_up(queries, words)
    word_vectors = unit_vectors(db, [entry.wording for entry in entries.values()])
    ids = [sense.synset_id for entry in entries.values() for sense in entry.senses]
    synsets = vectors_in(queries.table(VECTORS, inquiry={"synset_id": ids}))

    def read(word: str, senses: list[Sense], concreteness: float) -> Reading:
        vectors = synsets.unit(np.array([synsets.row_of[s.synset_id] for s in senses], np.intp))
        scores = FIT_TO_THE_WORD * (vectors @ word_vectors[entries[word].wording])
        scores += np.array([_prior(sense, concreteness) for sense in senses], np.float32)
        order = np.argsort(-scores, kind="stable")
        return Reading(
            typed=word,
            wording=entries[word].wording,
            found=entries[word].found,
            word_vector=word_vectors[entries[word].wording],
            senses=tuple(senses[index] for index in order),
            weights=tuple(np.exp(scores[order] - scores.max(initial=-np.inf)).tolist()),
            sense_vectors=vectors[order],
        )

    return (
        {word: read(word, _nouns_if_any(entries[word].senses), CONCRETE) for word in concepts},
        {word: read(word, entries[word].senses, 0) for word in attributes},
    )


def unit(vector: Vectors) -> Vectors:
    scaled: Vectors = vector / np.sqrt(vector @ vector)
    return scaled


def _look_up(queries: Queries, words: list[str]) -> dict[str, _Entry]:
    """A phrase that the wordnet lacks gets the senses of its longest known ending."""
    terms = {word: word.lower().replace("_", " ").split() for word in words}
    endings = {w: [" ".join(terms[w][start:]) for start in range(1, len(terms[w]))] for w in words}
    asked = {part for word in words for part in (word, *terms[word], *endings[word])}
    senses: defaultdict[str, list[Sense]] = defaultdict(list)
    for word, *sense in queries.rows(SENSES, inquiry={"word": list(asked)}):
        senses[word].append(Sense(*sense))
    known = senses.keys() | set(queries.column("select word from stopwords"))

    def entry(word: str) -> _Entry:
        wording = " ".join(terms[word])
        if found := senses.get(word):
            if found[0].is_named:
                return _Entry(found[0].base, Found.AS_ID, found)
            return _Entry(wording, Found.WHOLE, found)
        found = next(filter(None, map(senses.get, endings[word])), [])
        is_known = bool(terms[word]) and known.issuperset(terms[word])
        return _Entry(wording, Found.IN_PARTS if is_known else Found.NOT, found)

    return {word: entry(word) for word in words}


def _nouns_if_any(senses: list[Sense]) -> list[Sense]:
    return [sense for sense in senses if sense.pos == "n"] or senses


def _prior(sense: Sense, concreteness: float) -> float:
    return (
        OFTEN_TAGGED * math.log1p(sense.tag_count)
        - EARLY_IN_THE_ENTRY * math.log(sense.number)
        + concreteness * (sense.category in CONCRETE_CATEGORIES)
    )
