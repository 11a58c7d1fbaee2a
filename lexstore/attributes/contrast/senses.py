"""Choosing the one sense of each word that the two have most reason to be compared in."""

import math
from dataclasses import replace
from itertools import product

from lexstore.attributes.learned.readings import CONCRETE_CATEGORIES, Found, Reading

# Terms of a pair's score, beside the log weights of its two senses.
ALIKE = 8.0
SAME_CATEGORY = 1.0
SAME_PART_OF_SPEECH = 3.0
CONCRETE = 0.75
ANIMAL = 0.5
NOUN = 0.5

LIKENESS_OF_SIBLINGS = 0.55
MAIN_SENSE_WEIGHT = 0.4


def choose_senses(first: Reading, second: Reading) -> tuple[int, int]:
    """Beside "trout", a bass is a fish; beside "cello", an instrument."""

    def score(choice: tuple[int, int]) -> float:
        one, other = first.senses[choice[0]], second.senses[choice[1]]
        likeness = float(first.sense_vectors[choice[0]] @ second.sense_vectors[choice[1]])
        return (
            math.log(first.weights[choice[0]] * second.weights[choice[1]])
            + ALIKE * min(likeness, LIKENESS_OF_SIBLINGS)
            + SAME_CATEGORY * (one.category == other.category)
            + SAME_PART_OF_SPEECH * (one.pos == other.pos)
            + CONCRETE * sum(sense.category in CONCRETE_CATEGORIES for sense in (one, other))
            + NOUN * sum(sense.pos == "n" for sense in (one, other))
            + ANIMAL * sum(sense.category == "noun.animal" for sense in (one, other))
        )

    return max(product(range(len(first.senses)), range(len(second.senses))), key=score)


def narrowed(word: Reading, choice: int) -> Reading:
    """The word in one sense. What is known of the bare word holds only for its main noun sense."""
    nouns = (weight for s, weight in zip(word.senses, word.weights, strict=True) if s.pos == "n")
    is_main = word.weights[choice] >= MAIN_SENSE_WEIGHT * next(nouns, 1.0)
    return replace(
        word,
        found=word.found if is_main else Found.AS_ID,
        word_vector=word.word_vector if is_main else word.sense_vectors[choice],
        senses=(word.senses[choice],),
        weights=(1.0,),
        sense_vectors=word.sense_vectors[[choice]],
    )
