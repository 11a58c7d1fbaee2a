"""What a language model predicts that each of 13,000 nouns is, has and does.

scripts/training/predictions.py makes the file. For each noun and probe it lists the likeliest
words to come next, each with a level: its log probability above a floor, in half steps.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from lexstore.db.queries import Queries
from lexstore.inference import shipped
from lexstore.lexicon.sense_choice import WordSenses

FILE = "predicted-attributes.npz"
PROBES = ("is", "has", "can", "suggests")

# A lemma's predictions are used only for its first sense: those of "canine" are not for the animal.
NOUNS_ABOVE = """
    select synset_id, list((form, distance) order by distance, source_id, position)
    from attribute_sources('inquiry')
    join (select synset_id as source_id, * exclude (synset_id) from senses) using (source_id)
    where link in ('own', 'ancestor') and sense_number = 1 and pos = 'n'
    group by synset_id
"""

Levels = list[dict[str, float]]
"""For each probe, the level of each word that is listed."""


class ListedNoun(NamedTuple):
    """The noun whose predictions serve a concept, and the hypernym links that lead up to it."""

    noun: str | None
    distance: int = 0


class PredictionFile:
    def __init__(self) -> None:
        with np.load(shipped(FILE)) as arrays:
            self.row_of = {noun: row for row, noun in enumerate(arrays["nouns"].astype(str))}
            self.words = arrays["words"].astype(str).astype(object)
            self.steps, self.levels = arrays["steps"], arrays["levels"]
            self.usual_levels = _by_probe([self.words] * len(PROBES), arrays["usual_levels"])


prediction_file = cache(PredictionFile)


@lru_cache(maxsize=4096)
def levels_of(noun: str | None) -> Levels:
    if noun is None:
        return [{} for _ in PROBES]
    file = prediction_file()
    row = file.row_of[noun]
    # The word numbers are delta-encoded, which compresses well.
    return _by_probe(file.words[file.steps[row].cumsum(axis=1)], file.levels[row])


def listed_nouns(queries: Queries, concepts: Iterable[WordSenses]) -> dict[WordSenses, ListedNoun]:
    """Each concept's own word if it has predictions, else a synonym, else the nearest ancestor."""
    found = {concept: ListedNoun(own_noun(concept)) for concept in concepts}
    others = {each: each.senses[0] for each in found if each.senses and not found[each].noun}
    ids = [sense.synset_id for sense in others.values()]
    above = dict(queries.rows(NOUNS_ABOVE, inquiry={"synset_id": ids})) if ids else {}
    for concept, sense in others.items():
        for noun, distance in above.get(sense.synset_id, ()):
            is_about_a_homonym = concept.is_unusual_sense and noun == sense.base
            if noun in prediction_file().row_of and not is_about_a_homonym:
                found[concept] = ListedNoun(noun, distance)
                break
    return found


def own_noun(concept: WordSenses) -> str | None:
    """The concept's noun in the predictions. None for a synset, which may be a rare sense of it."""
    is_noun = all(sense.pos == "n" for sense in concept.senses)
    if concept.found_as == "id" or concept.is_unusual_sense or not is_noun:
        return None
    spellings = [concept.text, *(sense.base for sense in concept.senses[:1])]
    return next((noun for noun in spellings if noun in prediction_file().row_of), None)


def prediction_features(
    attribute: str, all_terms: Iterable[list[str]], nouns: Iterable[ListedNoun]
) -> Iterator[dict[str, Any]]:
    """For each noun, the features of the kind `predictions`, and what a reason may cite.

    `all_terms` has the forms of each of the attribute's words.
    """
    usual_levels = prediction_file().usual_levels
    # Most forms are predicted of no noun, and need not be looked for.
    terms = [[form for form in term if form in usual_levels[0]] for term in all_terms]
    usual = {f"usual_{probe}": _level(terms, usual_levels[n]) for n, probe in enumerate(PROBES)}
    spellings = terms[0] if len(terms) == 1 and terms[0] else [attribute]
    last_word = attribute.rpartition(" ")[2]
    for noun, distance in nouns:
        listed = levels_of(noun)
        levels = [_level(terms, words) for words in listed]
        yield {
            "noun": noun,
            "spellings": spellings,
            "noun_distance": min(distance, 2) if noun else 3,
            "level_as_typed": max(words.get(last_word, 0) for words in listed),
            "level_highest": max(levels),
            **{f"level_{probe}": level for probe, level in zip(PROBES, levels, strict=True)},
            **usual,
        }


def _level(terms: list[list[str]], levels: dict[str, float]) -> float:
    """A word is predicted as strongly as its likeliest form, and a phrase as its weakest word."""
    by_term = [max([levels.get(form, 0) for form in forms] or [0]) for forms in terms]
    return min(by_term or [0])


def _by_probe(words: Any, levels: Any) -> Levels:
    return [dict(zip(*probe, strict=True)) for probe in zip(words, levels.tolist(), strict=True)]
