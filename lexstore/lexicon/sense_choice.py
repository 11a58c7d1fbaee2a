"""Weighing a word's senses by how likely each is to be the one that is meant.

`weigh_senses` scores them from the word alone. Whatever else is known, such as a context, adds to
those scores. The synsets' vectors must have been prepared.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import Vectors
from lexstore.embeddings.synset_vectors import vectors_in
from lexstore.embeddings.word_vectors import unit_vectors

CONCRETE_CATEGORIES = frozenset(
    f"noun.{kind}"
    for kind in ("animal", "artifact", "body", "food", "object", "person", "plant", "substance")
)

# A sense's score is the logarithm of its weight: a sum of terms with these coefficients.
COSINE_WEIGHT = 10.0
SENSE_NUMBER_WEIGHT = -0.7
TAG_COUNT_WEIGHT = 0.3
CONCRETENESS_WEIGHT = 1.0
NOUN_WEIGHT = 1.5
# WordNet often lists an animal's meat before the animal, which is what people mostly mean.
ANIMAL_WEIGHT = 0.5
SAME_CLASS_WEIGHT = 2.0

# Senses with this cosine are about as alike as two kinds of one thing.
RELATED_COSINE = 0.55

SENSES = """
    select
        word, synset_id, name, lemma, found.pos, sense_number, tag_count, match, definition, base,
        category, origin = 'accepted'
    from lookup_words('inquiry') as found
    join synsets on id = synset_id
    order by rank
"""
VECTORS = "select synset_id, vector from synset_vectors semi join inquiry using (synset_id)"

FoundAs = Literal["word", "id", "parts", "unknown"]
"""How the wordnet has a text: whole, as a synset's name or id, only word by word, or not at all."""


class CandidateSense(NamedTuple):
    """It starts with the fields of `Sense`, in their order."""

    synset_id: str
    name: str
    lemma: str
    pos: str
    number: int
    tag_count: int
    match: Literal["exact", "inflected", "id"]
    definition: str
    base: str
    category: str | None
    is_accepted: bool


@dataclass(frozen=True, eq=False)
class WordSenses:
    """A word, phrase or synset as it was typed, and its senses, the likeliest first.

    `text` is its spelling in lower case, or a synset's lemma. `is_unusual_sense` says that the
    word on its own would be taken to mean something else.
    """

    typed: str
    text: str
    found_as: FoundAs
    word_vector: Vectors
    senses: tuple[CandidateSense, ...]
    sense_vectors: Vectors
    scores: Vectors
    is_unusual_sense: bool = False

    def rescored(self, gains: ArrayLike) -> Self:
        """With a gain added to each sense's score. A gain of minus infinity drops the sense."""
        scores = self.scores + np.asarray(gains, np.float32)
        order = [row for row in (-scores).argsort(kind="stable").tolist() if scores[row] > -np.inf]
        senses = tuple(self.senses[row] for row in order)
        return replace(
            self, senses=senses, sense_vectors=self.sense_vectors[order], scores=scores[order]
        )

    def within(self, pos: str | None) -> Self:
        """With only the senses of one part of speech, if one is given."""
        return self.rescored([0 if pos in (None, sense.pos) else -np.inf for sense in self.senses])

    def as_noun(self) -> Self:
        """As the name of a thing: its noun senses if it has any, favouring the concrete ones."""
        nouns = [sense for sense in self.senses if sense.pos == "n"] or self.senses
        return self.rescored([_concreteness(s) if s in nouns else -np.inf for s in self.senses])

    def beside(self, other: Self) -> Self:
        """As compared with another word: beside "trout" a bass is a fish, beside "cello" it is not.

        Each sense gains the score of the other word's sense that goes best with it, preferably one
        of the same class. Cosines are capped at RELATED_COSINE, or rare synonyms would win.
        """
        cosines = np.minimum(self.sense_vectors @ other.sense_vectors.T, RELATED_COSINE)
        alike = [[_likeness(one, another) for another in other.senses] for one in self.senses]
        gains = COSINE_WEIGHT * cosines + alike + other.scores + _topic_gains(other.senses)
        return self.rescored(gains.max(axis=1) + _topic_gains(self.senses))

    @cached_property
    def weights(self) -> Vectors:
        """Each sense's probability relative to the likeliest sense, whose weight is 1."""
        weights: Vectors = np.exp(self.scores - self.scores[:1])
        return weights

    @cached_property
    def gloss_vector(self) -> Vectors:
        """The weighted mean of the senses' vectors. An unknown word has its own vector."""
        return unit(self.weights @ self.sense_vectors) if self.senses else self.word_vector

    @cached_property
    def vector(self) -> Vectors:
        return unit(self.word_vector + self.gloss_vector)

    @cached_property
    def identity(self) -> tuple[str, ...]:
        """Equal for two spellings of one thing, such as Dogs and dog.n.01."""
        if self.found_as in ("word", "id"):
            return self.senses[0].synset_id, self.senses[0].base
        return (self.text,)


def weigh_senses(db: Database, words: Iterable[str]) -> dict[str, WordSenses]:
    """Each word's senses, scored by how common they are and how near to the word's own vector."""
    queries = Queries(db.read())
    entries = _look_up(queries, set(words))
    word_vectors = unit_vectors(db, [text for text, _, _ in entries.values()])
    ids = [sense.synset_id for _, _, senses in entries.values() for sense in senses]
    synsets = vectors_in(queries.table(VECTORS, inquiry={"synset_id": ids}))
    weighed = {}
    for word, (text, found_as, senses) in entries.items():
        vectors = synsets.unit(np.array([synsets.row_of[s.synset_id] for s in senses], np.intp))
        priors = np.array([_prior(sense) for sense in senses], np.float32)
        unordered = WordSenses(word, text, found_as, word_vectors[text], senses, vectors, priors)
        weighed[word] = unordered.rescored(COSINE_WEIGHT * (vectors @ word_vectors[text]))
    return weighed


def unit(vector: Vectors) -> Vectors:
    scaled: Vectors = vector / np.sqrt(vector @ vector)
    return scaled


def _look_up(
    queries: Queries, words: set[str]
) -> dict[str, tuple[str, FoundAs, tuple[CandidateSense, ...]]]:
    """A phrase that the wordnet lacks gets the senses of its longest known ending."""
    terms = {word: word.lower().replace("_", " ").split() for word in words}
    endings = {w: [" ".join(terms[w][start:]) for start in range(1, len(terms[w]))] for w in words}
    asked = {part for word in words for part in (word, *terms[word], *endings[word])}
    senses: defaultdict[str, tuple[CandidateSense, ...]] = defaultdict(tuple)
    for word, *sense in queries.rows(SENSES, inquiry={"word": list(asked)}):
        senses[word] += (CandidateSense(*sense),)
    known = senses.keys() | set(queries.column("select word from stopwords"))

    def entry(word: str) -> tuple[str, FoundAs, tuple[CandidateSense, ...]]:
        text = " ".join(terms[word])
        if found := senses.get(word):
            return (found[0].base, "id", found) if found[0].match == "id" else (text, "word", found)
        found = next(filter(None, map(senses.get, endings[word])), ())
        return text, "parts" if text and known.issuperset(terms[word]) else "unknown", found

    return {word: entry(word) for word in words}


def _likeness(one: CandidateSense, other: CandidateSense) -> float:
    return SAME_CLASS_WEIGHT * ((one.pos == other.pos) + (one.category == other.category))


def _topic_gains(senses: Sequence[CandidateSense]) -> list[float]:
    """Bonuses for concrete nouns, the usual topics, and for the word's usual part of speech."""
    return [
        math.log1p(sum(each.tag_count for each in senses if each.pos == sense.pos))
        + NOUN_WEIGHT * (sense.pos == "n")
        + ANIMAL_WEIGHT * (sense.category == "noun.animal")
        + _concreteness(sense)
        for sense in senses
    ]


def _concreteness(sense: CandidateSense) -> float:
    return CONCRETENESS_WEIGHT * (sense.category in CONCRETE_CATEGORIES)


def _prior(sense: CandidateSense) -> float:
    by_count = TAG_COUNT_WEIGHT * math.log1p(sense.tag_count)
    return by_count + SENSE_NUMBER_WEIGHT * math.log(sense.number)
