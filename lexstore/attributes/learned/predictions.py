"""What a language model predicts that each of 13,000 nouns is, has and does.

scripts/training/predictions.py makes the file. For each noun and probe it lists the likeliest
words to come next, each with a level: its log probability above a floor, in half steps.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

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


class ListedNoun(NamedTuple):
    """The noun whose predictions serve a concept, and the hypernym links that lead up to it."""

    noun: str
    distance: int


class Predictions:
    def __init__(self) -> None:
        with np.load(shipped(FILE)) as arrays:
            self.words: list[str] = arrays["words"].astype(str).tolist()
            self.row_of = {noun: row for row, noun in enumerate(arrays["nouns"].astype(str))}
            self._levels, self._usual_levels = arrays["levels"], arrays["usual_levels"]
            # The file holds the step from each word's number to the next, which compresses well.
            self._keys = arrays["steps"].cumsum(axis=2, dtype=np.intp)
        self._keys += self._first_keys(range(len(self.row_of)))
        self._number_of = {word: number for number, word in enumerate(self.words)}

    def listed(self, noun: str) -> list[tuple[int, str]]:
        """The noun's levels and words, after any probe, the highest first."""
        row = self.row_of[noun]
        words = (self.words[key % len(self.words)] for key in self._keys[row].flat)
        return sorted(zip(self._levels[row].ravel().tolist(), words, strict=True), reverse=True)

    def features(
        self, attribute: str, terms: Sequence[Sequence[str]], nouns: Sequence[ListedNoun | None]
    ) -> dict[str, ArrayLike]:
        """The features of the kind `predictions`, for each noun, and the word that is predicted.

        `terms` has the forms of each of the attribute's words. A word is predicted as strongly as
        its likeliest form, and a phrase as its least likely word.
        """
        rows = [self.row_of[each.noun] if each else -1 for each in nouns]
        numbers = [self._numbers(forms) for forms in terms] or [[]]
        by_term = [self._levels_of(rows, each) for each in numbers]
        levels = np.min([each.max(axis=2, initial=0) for each in by_term], axis=0)
        usual = np.min([self._usual_levels[:, n].max(axis=1, initial=0) for n in numbers], axis=0)
        as_typed = self._levels_of(rows, self._numbers(attribute.split()[-1:]))
        words = [attribute] * len(rows)
        if len(terms) == 1 and numbers[0]:
            likeliest = by_term[0].reshape(len(rows), -1).argmax(axis=1) % len(numbers[0])
            words = [self.words[numbers[0][form]] for form in likeliest]
        return {
            "predicted_word": words,
            "predicted_after": levels.argmax(axis=1),
            "noun_distance": [min(each.distance, 2) if each else 3 for each in nouns],
            "level_as_typed": as_typed.max(axis=(1, 2), initial=0),
            "level_highest": levels.max(axis=1),
            **{f"level_{probe}": levels[:, n] for n, probe in enumerate(PROBES)},
            **{f"usual_{probe}": usual[n] for n, probe in enumerate(PROBES)},
        }

    def _numbers(self, words: Iterable[str]) -> list[int]:
        return [self._number_of[word] for word in words if word in self._number_of]

    def _levels_of(self, rows: Sequence[int], numbers: Sequence[int]) -> NDArray[np.uint8]:
        """The level for each noun, probe and word, which is 0 if the word is not listed."""
        wanted = self._first_keys(rows) + np.array(numbers, np.intp)
        places = self._keys.ravel().searchsorted(wanted).clip(max=self._keys.size - 1)
        return np.where(self._keys.take(places) == wanted, self._levels.take(places), 0)

    def _first_keys(self, rows: Sequence[int]) -> NDArray[np.intp]:
        """Each noun and probe has a range of keys, one for each word, so all keys are in order."""
        lists: NDArray[np.intp] = np.array(rows)[:, None] * len(PROBES) + np.arange(len(PROBES))
        return lists[..., None] * len(self.words)


@cache
def shipped_predictions() -> Predictions:
    return Predictions()


def listed_nouns(queries: Queries, concepts: Iterable[WordSenses]) -> dict[WordSenses, ListedNoun]:
    """Each concept's own word if it has predictions, else a synonym, else the nearest ancestor."""
    own = {concept: own_noun(concept) for concept in concepts}
    found = {concept: ListedNoun(noun, 0) for concept, noun in own.items() if noun}
    others = {c: c.senses[0] for c in own if c not in found and c.senses}
    ids = [sense.synset_id for sense in others.values()]
    above = dict(queries.rows(NOUNS_ABOVE, inquiry={"synset_id": ids})) if ids else {}
    for concept, sense in others.items():
        for noun, distance in above.get(sense.synset_id, ()):
            is_about_a_homonym = concept.is_unusual_sense and noun == sense.base
            if noun in shipped_predictions().row_of and not is_about_a_homonym:
                found.setdefault(concept, ListedNoun(noun, distance))
    return found


def own_noun(concept: WordSenses) -> str | None:
    """The listed noun that the concept is a form of. A synset may be any sense of its word."""
    is_noun = all(sense.pos == "n" for sense in concept.senses)
    if concept.found_as == "id" or concept.is_unusual_sense or not is_noun:
        return None
    spellings = [concept.text, *(sense.base for sense in concept.senses[:1])]
    return next((noun for noun in spellings if noun in shipped_predictions().row_of), None)
