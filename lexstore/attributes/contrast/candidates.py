"""Finding words that may be attributes of some concepts."""

from collections.abc import Sequence
from typing import NamedTuple

from lexstore.attributes.contrast.empty_words import EMPTY_WORDS, STEREOTYPES
from lexstore.attributes.contrast.senses import likeliest_senses, predicted_words, suits_a_homonym
from lexstore.attributes.learned.predictions import listed_nouns
from lexstore.attributes.learned.word_forms import WordForms
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.lexicon.sense_choice import WordSenses, weigh_senses

FROM_THE_WORDNET = """
    select synset_id, list(
        (attribute, '"' || context || '" in ' || source_name)
        order by distance, source_id, attribute, context
    )
    from attribute_candidates('inquiry')
    where lower(attribute) not in (select word from stopwords) and length(attribute) > 2
    group by synset_id
"""


class CandidateAttribute(NamedTuple):
    """`prediction` is its place among the language model's words, from 1, or 0 for the wordnet's.

    A word of a definition has a `quotation`.
    """

    concept: WordSenses
    attribute: WordSenses
    prediction: int
    quotation: str | None


def find_candidates(
    db: Database, words: Sequence[WordSenses]
) -> tuple[list[WordSenses], list[CandidateAttribute], WordForms]:
    """Each word in its likeliest sense, their candidate attributes, and the forms of all these."""
    queries, concepts = Queries(db.read()), likeliest_senses(db, words)
    ids = [concept.senses[0].synset_id for concept in concepts]
    stated = dict(queries.rows(FROM_THE_WORDNET, inquiry={"synset_id": ids}))
    nouns = listed_nouns(queries, concepts)
    proposed: list[tuple[int, str, int, str | None]] = []
    for n, concept in enumerate(concepts):
        for text, quotation in stated.get(ids[n], ()):
            # Of "bicycle wheel", only "wheel" is the bicycle's attribute.
            proposed.append((n, text.removeprefix(f"{concept.senses[0].base} "), 0, quotation))
        if concept in nouns and nouns[concept].distance == 0:
            predicted = enumerate(predicted_words(nouns[concept].noun), 1)
            proposed += [(n, text, at, None) for at, text in predicted if text not in STEREOTYPES]
    attributes = weigh_senses(db, (text for _, text, _, _ in proposed))
    forms = WordForms(queries, {word.text for word in (*concepts, *attributes.values())})
    candidates = [
        CandidateAttribute(concepts[n], attributes[text], prediction, quotation)
        for n, text, prediction, quotation in proposed
        if _is_informative(concepts[n], attributes[text], forms)
        and not (prediction and suits_a_homonym(words[n], attributes[text].word_vector))
    ]
    return concepts, candidates, forms


def _is_informative(concept: WordSenses, attribute: WordSenses, forms: WordForms) -> bool:
    """Being leonine is no news about a lion, nor is being a king of beasts."""
    is_synonym = any(s.synset_id == concept.senses[0].synset_id for s in attribute.senses)
    is_own_name = is_synonym or forms.are_forms(concept.text, attribute.text)
    return not is_own_name and EMPTY_WORDS.isdisjoint(attribute.text.split())
