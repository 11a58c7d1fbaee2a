"""What a language model predicts that each of 13,000 nouns is, has and does.

scripts/training/predictions.py makes the file. For each noun and probe it lists the likeliest
words to come next, each with a level: its log probability above a floor, in half steps.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from lexstore.attributes.learned.word_forms import WordForms
from lexstore.db.queries import Queries
from lexstore.inference import shipped
from lexstore.lexicon.sense_choice import WordSenses

FILE = "predicted-attributes.npz"
PROBES = ("is", "has", "can", "suggests")

# A lemma stands for a synset only if that is its first sense: "canine" does not for an animal.
NOUNS_ABOVE = """
    select synset_id, list((form, distance) order by distance, source_id, position)
    from attribute_sources('inquiry')
    join (select synset_id as source_id, * exclude (synset_id) from senses) using (source_id)
    where link in ('own', 'ancestor') and sense_number = 1 and pos = 'n'
    group by synset_id
"""

Levels = list[dict[str, float]]
"""For each probe, the level of each word that is listed."""


class Predictions(NamedTuple):
    """The noun whose predictions serve a concept, and the hypernym links that lead up to it."""

    noun: str | None
    distance: int
    levels: Levels


class PredictionFile:
    def __init__(self) -> None:
        with np.load(shipped(FILE)) as arrays:
            self.row_of = {noun: row for row, noun in enumerate(arrays["nouns"].astype(str))}
            self._words = arrays["words"].astype(str).astype(object)
            self._steps, self._levels = arrays["steps"], arrays["levels"]
            self.usual_levels = _by_probe([self._words] * len(PROBES), arrays["usual_levels"])

    def levels(self, noun: str) -> Levels:
        # The file holds the step from each word's number to the next, which compresses well.
        row = self.row_of[noun]
        return _by_probe(self._words[self._steps[row].cumsum(axis=1)], self._levels[row])


@cache
def prediction_file() -> PredictionFile:
    return PredictionFile()


def predictions_for(
    queries: Queries, concepts: Collection[WordSenses]
) -> dict[WordSenses, Predictions]:
    """Each concept's own word if it has predictions, else a synonym, else the nearest ancestor."""
    ids = [each.senses[0].synset_id for each in concepts if each.senses and not own_noun(each)]
    above = dict(queries.rows(NOUNS_ABOVE, inquiry={"synset_id": ids})) if ids else {}
    file = prediction_file()

    def nearest(concept: WordSenses) -> Predictions:
        if noun := own_noun(concept):
            return Predictions(noun, 0, file.levels(noun))
        for sense in concept.senses[:1]:
            for noun, distance in above.get(sense.synset_id, ()):
                is_about_a_homonym = concept.is_unusual_sense and noun == sense.base
                if noun in file.row_of and not is_about_a_homonym:
                    return Predictions(noun, distance, file.levels(noun))
        return Predictions(None, 0, [{} for _ in PROBES])

    return {concept: nearest(concept) for concept in concepts}


def own_noun(concept: WordSenses) -> str | None:
    """The listed noun that the concept is a form of. A synset may be any sense of its word."""
    is_noun = all(sense.pos == "n" for sense in concept.senses)
    if concept.found_as == "id" or concept.is_unusual_sense or not is_noun:
        return None
    spellings = [concept.text, *(sense.base for sense in concept.senses[:1])]
    return next((noun for noun in spellings if noun in prediction_file().row_of), None)


def prediction_features(
    attribute: str, forms: WordForms, nouns: Iterable[Predictions]
) -> Iterator[dict[str, Any]]:
    """For each noun, the features of the kind `predictions`, and the `probe` and `word` to cite."""
    usual_levels = prediction_file().usual_levels
    # Most forms are predicted of no noun, and need not be looked for.
    terms = [[f for f in term if f in usual_levels[0]] for term in forms.terms[attribute].values()]
    usual = {f"usual_{probe}": _level(terms, usual_levels[n]) for n, probe in enumerate(PROBES)}
    spellings = terms[0] if len(terms) == 1 and terms[0] else [attribute]
    last_word = attribute.rpartition(" ")[2]
    for noun, distance, listed in nouns:
        levels = [_level(terms, words) for words in listed]
        best = levels.index(max(levels))
        yield {
            "noun": noun,
            "probe": PROBES[best],
            "word": max(spellings, key=lambda word: listed[best].get(word, 0)),
            "noun_distance": min(distance, 2) if noun else 3,
            "level_as_typed": max(words.get(last_word, 0) for words in listed),
            "level_highest": levels[best],
            **{f"level_{probe}": level for probe, level in zip(PROBES, levels, strict=True)},
            **usual,
        }


def _level(terms: list[list[str]], levels: dict[str, float]) -> float:
    """A word is predicted as strongly as its likeliest form, and a phrase as its weakest word."""
    return min([max([levels.get(form, 0) for form in term] or [0]) for term in terms] or [0])


def _by_probe(words: Any, levels: Any) -> Levels:
    return [dict(zip(*probe, strict=True)) for probe in zip(words, levels.tolist(), strict=True)]
