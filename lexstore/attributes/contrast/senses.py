"""Choosing the sense in which each of two words is compared."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexstore.attributes.learned.predictions import own_noun, shipped_predictions
from lexstore.db.database import Database
from lexstore.embeddings.encoder import Vectors
from lexstore.embeddings.word_vectors import unit_vectors
from lexstore.lexicon.sense_choice import RELATED_COSINE, WordSenses, unit

WORDS_PER_NOUN = 24
HOMONYM_MARGIN = 0.05


def likeliest_senses(db: Database, words: Sequence[WordSenses]) -> list[WordSenses]:
    """Each word in its likeliest sense alone."""
    chosen = [word.rescored([0, *[-np.inf] * (len(word.senses) - 1)]) for word in words]
    predicted = {n: predicted_words(noun) for n, noun in enumerate(map(own_noun, chosen)) if noun}
    vectors = unit_vectors(db, [text for texts in predicted.values() for text in texts])
    for n, texts in predicted.items():
        if suits_a_homonym(words[n], unit(np.sum([vectors[text] for text in texts], axis=0))):
            # What is known of the bare word is about another sense, so this one stands alone.
            vector = chosen[n].gloss_vector
            chosen[n] = replace(chosen[n], is_unusual_sense=True, word_vector=vector)
    return chosen


def suits_a_homonym(word: WordSenses, vector: Vectors) -> bool:
    """Whether the vector is clearly nearer to a sense that is unrelated to the likeliest one.

    Money, for example, has more to do with another bank than with a river's.
    """
    is_noun = np.array([sense.pos == "n" for sense in word.senses])
    is_homonym = is_noun & (word.sense_vectors @ word.sense_vectors[0] < RELATED_COSINE)
    cosines = word.sense_vectors @ vector
    return bool((cosines[is_homonym] > cosines[0] + HOMONYM_MARGIN).any())


def predicted_words(noun: str) -> list[str]:
    """The words that the language model most expects of a noun, the likeliest first."""
    words = (word for level, word in shipped_predictions().listed(noun) if level and word != noun)
    return list(dict.fromkeys(words))[:WORDS_PER_NOUN]
