"""Choosing the one sense of each word that the two have most reason to be compared in."""

import math
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from lexstore.attributes.learned.norms import Subject, own_noun, shipped_norms
from lexstore.attributes.learned.readings import CONCRETE_CATEGORIES, Reading, unit
from lexstore.db.database import Database
from lexstore.embeddings.encoder import Vectors
from lexstore.embeddings.word_vectors import unit_vectors

# Terms of the score of a sense, and of a pair of senses.
NOUN = 1.5
CONCRETE = 0.75
ANIMAL = 0.5
ALIKE = 8.0
SAME_CATEGORY = 1.0
SAME_PART_OF_SPEECH = 3.0

LIKENESS_OF_SIBLINGS = 0.55
WORDS_THAT_SUM_UP_NORMS = 12
MARGIN_FOR_A_WORD = 0.07
MARGIN_FOR_THE_GIST = 0.04


class Concept(NamedTuple):
    """A word in one sense, and the vectors of its other senses that are unlike that one."""

    reading: Reading
    homonyms: Vectors

    def suits_a_homonym(self, vector: Vectors, margin: float = MARGIN_FOR_A_WORD) -> bool:
        """Money has more to do with another bank than with a river's."""
        nearness = vector @ self.reading.gloss_vector
        return bool((self.homonyms @ vector > nearness + margin).any())


def choose_senses(db: Database, first: Reading, second: Reading) -> list[Concept]:
    """Beside "trout", a bass is a fish; beside "cello", an instrument."""
    alone = _plausibilities(first), _plausibilities(second)
    likeness = np.minimum(first.sense_vectors @ second.sense_vectors.T, LIKENESS_OF_SIBLINGS)

    def score(choice: tuple[int, ...]) -> float:
        one, other = first.senses[choice[0]], second.senses[choice[1]]
        return float(
            alone[0][choice[0]]
            + alone[1][choice[1]]
            + ALIKE * likeness[choice]
            + SAME_CATEGORY * (one.category == other.category)
            + SAME_PART_OF_SPEECH * (one.pos == other.pos)
        )

    best = max(product(range(len(first.senses)), range(len(second.senses))), key=score)
    return [_narrowed(db, first, best[0]), _narrowed(db, second, best[1])]


def _plausibilities(word: Reading) -> list[float]:
    return [
        math.log(weight)
        + math.log1p(sum(each.tag_count for each in word.senses if each.pos == sense.pos))
        + NOUN * (sense.pos == "n")
        + CONCRETE * (sense.category in CONCRETE_CATEGORIES)
        + ANIMAL * (sense.category == "noun.animal")
        for sense, weight in zip(word.senses, word.weights, strict=True)
    ]


def _narrowed(db: Database, word: Reading, choice: int) -> Concept:
    vector = word.sense_vectors[choice]
    reading = replace(
        word, senses=(word.senses[choice],), weights=(1.0,), sense_vectors=vector[None]
    )
    is_noun = np.array([sense.pos == "n" for sense in word.senses])
    homonyms = word.sense_vectors[is_noun & (word.sense_vectors @ vector < LIKENESS_OF_SIBLINGS)]
    concept, noun = Concept(reading, homonyms), own_noun(reading)
    if (
        noun
        and len(homonyms)
        and concept.suits_a_homonym(_gist_of_norms(db, noun), MARGIN_FOR_THE_GIST)
    ):
        # What is known of the bare word is about another sense, so this one stands alone.
        return Concept(replace(reading, is_minor_sense=True, word_vector=vector), homonyms)
    return concept


def _gist_of_norms(db: Database, noun: str) -> Vectors:
    norms = shipped_norms()
    ascending = norms.levels(Subject(noun, 0)).max(axis=0).argsort(kind="stable")
    words = [norms.words[column] for column in ascending[-WORDS_THAT_SUM_UP_NORMS:]]
    vectors = unit_vectors(db, words)
    return unit(np.sum([vectors[word] for word in words], axis=0))
