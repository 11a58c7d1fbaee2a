"""Settling the sense of each concept, and finding words that may be its attributes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexstore.attributes.contrast.empty_words import EMPTY_WORDS, STEREOTYPES
from lexstore.attributes.learned.predictions import levels_of, listed_nouns, own_noun
from lexstore.attributes.learned.word_forms import WordForms
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import Vectors
from lexstore.embeddings.word_vectors import unit_vectors
from lexstore.lexicon.sense_choice import RELATED_COSINE, WordSenses, unit, weigh_senses

WORDS_PER_NOUN = 24
HOMONYM_MARGIN = 0.05

FROM_THE_WORDNET = """
    select synset_id, list(
        (attribute, '"' || context || '" in ' || source_name)
        order by distance, source_id, attribute, context
    )
    from attribute_candidates('inquiry')
    where lower(attribute) not in (select word from stopwords) and length(attribute) > 2
    group by synset_id
"""


class Candidate(NamedTuple):
    """A word that may be an attribute of a concept.

    `prediction` is its rank among the language model's words, from 1, or 0 if it comes from the
    wordnet. A word from a definition has a `quotation`.
    """

    concept: WordSenses
    attribute: WordSenses
    prediction: int
    quotation: str | None


def find_candidates(
    db: Database, words: Sequence[WordSenses]
) -> tuple[list[WordSenses], list[Candidate], WordForms]:
    """Each word in its likeliest sense, their candidate attributes, and the forms of all these."""
    queries = Queries(db.read())
    concepts = {_in_likeliest_sense(db, word): word for word in words}
    ids = [concept.senses[0].synset_id for concept in concepts]
    stated = dict(queries.rows(FROM_THE_WORDNET, inquiry={"synset_id": ids}))
    proposed: list[tuple[WordSenses, str, int, str | None]] = []
    for concept, (noun, distance) in listed_nouns(queries, concepts).items():
        sense = concept.senses[0]
        for text, quotation in stated.get(sense.synset_id, ()):
            # Of "bicycle wheel", only "wheel" is the bicycle's attribute.
            proposed.append((concept, text.removeprefix(f"{sense.base} "), 0, quotation))
        if noun and distance == 0:
            predicted = [text for text in _predicted_words(noun) if text not in STEREOTYPES]
            proposed += [(concept, text, n, None) for n, text in enumerate(predicted, 1)]
    attributes = weigh_senses(db, (text for _, text, _, _ in proposed))
    forms = WordForms(queries, {word.text for word in (*concepts, *attributes.values())})
    candidates = [
        Candidate(concept, attributes[text], prediction, quotation)
        for concept, text, prediction, quotation in proposed
        if _is_informative(concept, attributes[text], forms)
        and not (prediction and _suits_a_homonym(concepts[concept], attributes[text].word_vector))
    ]
    return list(concepts), candidates, forms


def _in_likeliest_sense(db: Database, word: WordSenses) -> WordSenses:
    concept = word.rescored([0, *[-np.inf] * (len(word.senses) - 1)])
    if noun := own_noun(concept):
        predicted = unit_vectors(db, _predicted_words(noun))
        if _suits_a_homonym(word, unit(np.sum(list(predicted.values()), axis=0))):
            # The word's predictions and vector describe another sense, so use only the gloss.
            return replace(concept, is_unusual_sense=True, word_vector=concept.gloss_vector)
    return concept


def _suits_a_homonym(word: WordSenses, vector: Vectors) -> bool:
    """Whether the vector is clearly nearer to a sense that is unrelated to the likeliest one.

    Money, for example, has more to do with another bank than with a river's.
    """
    is_noun = np.array([sense.pos == "n" for sense in word.senses])
    is_homonym = is_noun & (word.sense_vectors @ word.sense_vectors[0] < RELATED_COSINE)
    cosines = word.sense_vectors @ vector
    return bool((cosines[is_homonym] > cosines[0] + HOMONYM_MARGIN).any())


def _predicted_words(noun: str) -> list[str]:
    """The words that the language model most expects of a noun, the likeliest first."""
    listed = [(level, word) for each in levels_of(noun) for word, level in each.items() if level]
    words = dict.fromkeys(word for _, word in sorted(listed, reverse=True) if word != noun)
    return list(words)[:WORDS_PER_NOUN]


def _is_informative(concept: WordSenses, attribute: WordSenses, forms: WordForms) -> bool:
    """False for empty words, and for forms or synonyms of the concept, as "leonine" is of lion."""
    is_synonym = any(s.synset_id == concept.senses[0].synset_id for s in attribute.senses)
    is_own_name = is_synonym or forms.are_forms(concept.text, attribute.text)
    return not is_own_name and EMPTY_WORDS.isdisjoint(attribute.text.split())
