"""Feature norms: what a language model expects each of 13,000 nouns to be, have and do.

scripts/training/feature_norms.py makes the file. For each noun and probe it lists the likeliest
words to come next, each with a level: its log probability above a floor, in half steps.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexstore.attributes.learned.readings import Found, Reading
from lexstore.db.queries import Queries
from lexstore.inference import shipped

FILE = "feature-norms.npz"
PROBES = ("is", "has", "can", "suggests")
LOWEST_PROBABILITY = 1e-4
LEVELS_PER_NAT = 2

# A lemma speaks for a synset only if that is its first sense: "canine" does not for an animal.
STAND_INS = """
    with lineage as (
        select synset_id, synset_id as source_id, 0 as distance from inquiry
        union all
        select synset_id, ancestor_id, distance
        from hypernym_closure
        semi join inquiry using (synset_id)
    )
    select lineage.synset_id, form, distance
    from lineage
    join senses on senses.synset_id = source_id and sense_number = 1 and pos = 'n'
    order by distance, source_id, position
"""

Levels = NDArray[np.uint8 | np.float32]


class Subject(NamedTuple):
    """The noun whose norms serve a concept, and the hypernym links that lead up to it."""

    noun: str
    distance: int


class Norms:
    def __init__(self) -> None:
        with np.load(shipped(FILE)) as arrays:
            self.words: list[str] = arrays["words"].astype(str).tolist()
            self._row_of = {
                noun: row for row, noun in enumerate(arrays["nouns"].astype(str).tolist())
            }
            self._steps = arrays["steps"]
            self._levels = arrays["levels"]
            self.usual_levels: Levels = arrays["usual_levels"]
        self._column_of = {word: column for column, word in enumerate(self.words)}

    def __contains__(self, noun: str) -> bool:
        return noun in self._row_of

    def columns(self, words: Iterable[str]) -> list[int]:
        return [self._column_of[word] for word in words if word in self._column_of]

    def levels(self, subject: Subject | None) -> Levels:
        """A row for each probe and a column for each word. What is not listed has level 0."""
        levels = np.zeros((len(PROBES), len(self.words)), np.uint8)
        if subject is not None:
            row = self._row_of[subject.noun]
            levels[np.arange(len(PROBES))[:, None], self._columns(row)] = self._levels[row]
        return levels

    def listed(self, subject: Subject | None) -> set[int]:
        """The columns that any of the subject's lists has."""
        return set(self._columns(self._row_of[subject.noun]).ravel().tolist() if subject else ())

    def _columns(self, row: int) -> NDArray[np.intp]:
        # A list holds the steps from each column to the next, which compress well.
        columns: NDArray[np.intp] = self._steps[row].cumsum(axis=1, dtype=np.intp)
        return columns


@cache
def shipped_norms() -> Norms:
    return Norms()


def find_subjects(queries: Queries, concepts: Sequence[Reading]) -> dict[Reading, Subject]:
    """Each concept's own word if it has norms, else a synonym, else the nearest ancestor."""
    norms = shipped_norms()
    subjects: dict[Reading, Subject] = {}
    waiting = defaultdict(list)
    for concept in concepts:
        if noun := own_noun(concept):
            subjects[concept] = Subject(noun, 0)
        elif concept.senses:
            waiting[concept.senses[0].synset_id].append(concept)
    stand_ins = queries.rows(STAND_INS, inquiry={"synset_id": list(waiting)}) if waiting else []
    for synset_id, noun, distance in stand_ins:
        for concept in waiting[synset_id] if noun in norms else ():
            if not (concept.is_minor_sense and noun == concept.senses[0].base):
                subjects.setdefault(concept, Subject(noun, distance))
    return subjects


def own_noun(concept: Reading) -> str | None:
    """The listed noun that the concept is a form of. A synset may be any sense of its word."""
    is_noun = all(sense.pos == "n" for sense in concept.senses)
    if concept.found is Found.AS_ID or concept.is_minor_sense or not is_noun:
        return None
    spellings = [concept.wording, *(sense.base for sense in concept.senses[:1])]
    return next((noun for noun in spellings if noun in shipped_norms()), None)
