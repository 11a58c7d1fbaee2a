"""Everything that speaks for a concept having an attribute, as named features."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexstore.attributes.learned.clues import Clue, find_clues, strengths
from lexstore.attributes.learned.expectations import Expectation, find_expectations
from lexstore.attributes.learned.family import Family
from lexstore.attributes.learned.mentions import Mentions, Usage
from lexstore.attributes.learned.norms import PROBES
from lexstore.attributes.learned.queries import Queries
from lexstore.attributes.learned.readings import Reading

Pair = tuple[Reading, Reading]

NO_SUBJECT_DISTANCE = 3


class Company(NamedTuple):
    """How the glosses use the attribute."""

    mentions: int
    with_concept: int
    association: float
    usage: Usage


@dataclass(frozen=True)
class Evidence:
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

    def features(self) -> dict[str, float]:
        """Each name starts with the kind of evidence."""
        concept, attribute, company = self.concept, self.attribute, self.company
        subject, levels, usual_levels, level_as_typed, _ = self.expectation
        return {
            **{f"wordnet.{kind}": strength for kind, strength in strengths(self.clues).items()},
            "counts.attribute": math.log1p(company.mentions),
            "counts.together": math.log1p(company.with_concept),
            "counts.association": company.association,
            "usage.nearest": company.usage.nearest,
            "usage.density": company.usage.density,
            "usage.mean": company.usage.mean,
            "vectors.word_word": float(concept.word_vector @ attribute.word_vector),
            "vectors.word_gloss": float(concept.word_vector @ attribute.gloss_vector),
            "vectors.gloss_word": float(concept.gloss_vector @ attribute.word_vector),
            "vectors.gloss_gloss": float(concept.gloss_vector @ attribute.gloss_vector),
            "norms.borrowed": min(subject.distance, 2) if subject else NO_SUBJECT_DISTANCE,
            "norms.as_typed": level_as_typed,
            "norms.highest": max(levels),
            **{f"norms.{probe}": level for probe, level in zip(PROBES, levels, strict=True)},
            **{f"norms.usually_{p}": level for p, level in zip(PROBES, usual_levels, strict=True)},
        }


def gather(queries: Queries, pairs: Sequence[Pair], family: Family | None = None) -> list[Evidence]:
    """The evidence on each pair of a concept and an attribute, which rests on that pair alone."""
    words = {reading.wording for pair in pairs for reading in pair}
    family = family or Family(queries, words)
    mentions = Mentions(queries, family.rows_of(words))
    clues = find_clues(queries, mentions, pairs)
    company = _company(mentions, pairs)
    expectations = find_expectations(queries, family, pairs)
    return [
        Evidence(*pair, found, company[pair], expectations[pair])
        for pair, found in zip(pairs, clues, strict=True)
    ]


def _company(mentions: Mentions, pairs: Iterable[Pair]) -> dict[Pair, Company]:
    by_attribute = defaultdict(list)
    for pair in pairs:
        by_attribute[pair[1].wording].append(pair)
    usages = mentions.usages(
        {word: np.array([c.vector for c, _ in asked]) for word, asked in by_attribute.items()}
    )
    company = {}
    for word, asked in by_attribute.items():
        counts = mentions.together(word, [concept.wording for concept, _ in asked])
        for pair, together, usage in zip(asked, counts, usages[word], strict=True):
            association = mentions.association(word, pair[0].wording, together)
            company[pair] = Company(mentions.count(word), together, association, usage)
    return company
