"""Words that may be attributes of a concept, and what proposes each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexstore.attributes.contrast.empty_words import EMPTY_WORDS, STEREOTYPES
from lexstore.attributes.learned.norms import PROBES, Subject, find_subjects, shipped_norms
from lexstore.attributes.learned.readings import Reading
from lexstore.attributes.learned.reasons import norms_say
from lexstore.db.queries import Queries

LOWEST_LEVEL = 8
LEVEL_OF_CERTAINTY = 18
WORDS_PER_PROBE = 12

# How prominent an attribute is, from 0 to 1, by where it is found.
IN_THE_DEFINITION = 0.55
IN_AN_ASIDE = 0.35
IN_THE_PARENTS_DEFINITION = 0.2
AS_A_PART, PART_PER_LINK = 0.4, 0.6
AS_A_PARENT, ANCESTOR_PER_LINK = 0.5, 0.75
CERTAIN_IN_THE_NORMS, NORMS_PER_LINK = 0.75, 0.5

FROM_THE_WORDNET = """
    select synset_id, attribute, link, distance, source_name, context, is_aside
    from attribute_candidates('inquiry')
    where lower(attribute) not in (select word from stopwords) and length(attribute) > 2
    order by distance, source_id, attribute
"""


class Proposal(NamedTuple):
    """`source` is definition, inherited, kind, part, or a probe of the norms."""

    word: str
    source: str
    salience: float
    evidence: str


def propose(queries: Queries, concepts: Sequence[Reading]) -> list[list[Proposal]]:
    ids = [concept.senses[0].synset_id for concept in concepts]
    rows = queries.rows(FROM_THE_WORDNET, inquiry={"synset_id": ids})
    subjects = find_subjects(queries, concepts)
    return [
        [
            # "bicycle wheel" is the bicycle's wheel.
            proposal._replace(word=proposal.word.removeprefix(concept.senses[0].base + " "))
            for proposal in (
                *(_from_the_wordnet(*row) for owner, *row in rows if owner == synset_id),
                *_from_the_norms(subjects.get(concept)),
            )
            if EMPTY_WORDS.isdisjoint(proposal.word.lower().split())
        ]
        for concept, synset_id in zip(concepts, ids, strict=True)
    ]


def _from_the_wordnet(
    word: str, link: str, distance: int, source: str, context: str | None, is_aside: bool
) -> Proposal:
    if link == "own":
        salience = IN_AN_ASIDE if is_aside else IN_THE_DEFINITION
        return Proposal(word, "definition", salience, f'"{context}" in {source}')
    if context is not None:
        return Proposal(word, "inherited", IN_THE_PARENTS_DEFINITION, f'"{context}" in {source}')
    if link == "part":
        return Proposal(word, "part", AS_A_PART * PART_PER_LINK**distance, f"has the part {source}")
    salience = AS_A_PARENT * ANCESTOR_PER_LINK ** (distance - 1)
    return Proposal(word, "kind", salience, f"a kind of {source}")


def _from_the_norms(subject: Subject | None) -> Iterator[Proposal]:
    if subject is None:
        return
    norms = shipped_norms()
    highest = CERTAIN_IN_THE_NORMS * NORMS_PER_LINK**subject.distance
    for probe, levels in zip(PROBES, norms.levels(subject), strict=True):
        listed = np.flatnonzero(levels >= LOWEST_LEVEL)
        for column in sorted(listed, key=lambda column: -int(levels[column]))[:WORDS_PER_PROBE]:
            word = norms.words[column]
            if word in STEREOTYPES or word == subject.noun:
                continue
            salience = highest * (levels[column] / LEVEL_OF_CERTAINTY) ** 2
            yield Proposal(word, probe, float(salience), norms_say(subject.noun, probe, word))
