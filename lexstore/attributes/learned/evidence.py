"""Everything that speaks for a concept having an attribute, as named features."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from lexstore.attributes.learned.clues import KINDS, Clue, find_clues, strengths
from lexstore.attributes.learned.expectations import Expectation, find_expectations
from lexstore.attributes.learned.family import Family
from lexstore.attributes.learned.mentions import Mentions, Usage
from lexstore.attributes.learned.norms import PROBES
from lexstore.attributes.learned.readings import Pair, Reading
from lexstore.db.database import Database
from lexstore.db.queries import Queries

NO_SUBJECT_DISTANCE = 3
FEATURES = {
    "wordnet": KINDS,
    "counts": ("attribute", "together", "association"),
    "usage": Usage._fields,
    "vectors": ("word_word", "word_gloss", "gloss_word", "gloss_gloss"),
    "norms": ("borrowed", "as_typed", "highest", *PROBES, *(f"usually_{p}" for p in PROBES)),
}
"""The names of `Evidence.features`, in order, by their kind of evidence."""


class Company(NamedTuple):
    """How the glosses use the attribute."""

    mentions: int
    with_concept: int
    association: float
    usage: Usage


class Evidence(NamedTuple):
    concept: Reading
    attribute: Reading
    clues: list[Clue]
    company: Company
    expectation: Expectation

    @property
    def definition_distance(self) -> int | None:
        """Hypernym links from the concept to the nearest definition that holds the attribute."""
        above = (clue for clue in self.clues if clue.kind in ("own", "ancestor"))
        return min((clue.distance for clue in above if clue.place == "definition"), default=None)

    def features(self) -> tuple[float, ...]:
        concept, attribute, company = self.concept, self.attribute, self.company
        subject, levels, usual_levels, level_as_typed, _ = self.expectation
        return (
            *strengths(self.clues).values(),
            math.log1p(company.mentions),
            math.log1p(company.with_concept),
            company.association,
            *company.usage,
            concept.word_vector.dot(attribute.word_vector),
            concept.word_vector.dot(attribute.gloss_vector),
            concept.gloss_vector.dot(attribute.word_vector),
            concept.gloss_vector.dot(attribute.gloss_vector),
            min(subject.distance, 2) if subject else NO_SUBJECT_DISTANCE,
            level_as_typed,
            max(levels),
            *levels,
            *usual_levels,
        )


def gather(db: Database, pairs: Sequence[Pair], family: Family | None = None) -> list[Evidence]:
    """The evidence on each pair, which rests on that pair alone."""
    words = {reading.wording for pair in pairs for reading in pair}
    with Queries(db.read()) as queries, ThreadPoolExecutor(1) as pool:
        family = family or Family(queries, words)
        mentions = Mentions(queries, family.rows_of(words), {each.wording for _, each in pairs})
        counting = pool.submit(_company, mentions, pairs)
        clues = find_clues(queries, pairs)
        expectations = find_expectations(queries, family, pairs)
    company = counting.result()
    return [
        Evidence(*pair, found, company[pair], expectations[pair])
        for pair, found in zip(pairs, clues, strict=True)
    ]


def _company(mentions: Mentions, pairs: Iterable[Pair]) -> dict[Pair, Company]:
    by_attribute = defaultdict(list)
    for pair in pairs:
        by_attribute[pair[1].wording].append(pair)
    company = {}
    for word, asked in by_attribute.items():
        counts = mentions.together(word, [concept.wording for concept, _ in asked])
        usages = mentions.usages(word, np.array([concept.codes for concept, _ in asked]))
        for pair, together, usage in zip(asked, counts, usages, strict=True):
            association = mentions.association(word, pair[0].wording, together)
            company[pair] = Company(mentions.count(word), together, association, usage)
    return company
