"""How much the feature norms expect an attribute of a concept."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from lexstore.attributes.learned.family import Family
from lexstore.attributes.learned.norms import PROBES, Levels, Subject, find_subjects, shipped_norms
from lexstore.attributes.learned.readings import Pair
from lexstore.db.queries import Queries

UNEXPECTED = [0.0] * len(PROBES)


class Expectation(NamedTuple):
    """The attribute's level for each probe, in the subject's norms and in the average noun's.

    These count all the attribute's forms, of which `word` is the most expected.
    """

    subject: Subject | None
    levels: list[float]
    usual_levels: list[float]
    level_as_typed: float
    word: str


class _Attribute:
    """An attribute's columns in the norms."""

    def __init__(self, wording: str, family: Family) -> None:
        norms = shipped_norms()
        self._wording = wording
        self._terms = [norms.columns(tokens) for tokens in family.terms(wording)]
        self._as_typed = norms.columns(wording.split()[-1:])
        self._columns = {*self._as_typed, *chain.from_iterable(self._terms)}
        self._usual_levels, _ = self._weakest_term(norms.usual_levels)

    def expectation(self, subject: Subject | None, norms: Levels, listed: set[int]) -> Expectation:
        """`listed` has the columns in which the subject's norms are not 0."""
        if listed.isdisjoint(self._columns):
            return Expectation(subject, UNEXPECTED, self._usual_levels, 0, self._wording)
        levels, word = self._weakest_term(norms)
        as_typed = max((max(norms[:, column].tolist()) for column in self._as_typed), default=0)
        return Expectation(subject, levels, self._usual_levels, as_typed, word)

    def _weakest_term(self, norms: Levels) -> tuple[list[float], str]:
        """A term is as expected as its likeliest form, and a phrase as its least likely term."""
        if not (self._terms and all(self._terms)):
            return UNEXPECTED, self._wording
        blocks = [norms.take(columns, axis=1) for columns in self._terms]
        by_term = [block.max(axis=1).tolist() for block in blocks]
        if len(by_term) > 1:
            return list(map(min, *by_term)), self._wording
        likeliest = self._terms[0][blocks[0].argmax() % len(self._terms[0])]
        return by_term[0], shipped_norms().words[likeliest]


def find_expectations(
    queries: Queries, family: Family, pairs: Iterable[Pair]
) -> dict[Pair, Expectation]:
    asked_of = defaultdict(list)
    for concept, attribute in pairs:
        asked_of[concept].append(attribute)
    wordings = {attribute.wording for asked in asked_of.values() for attribute in asked}
    attributes = {wording: _Attribute(wording, family) for wording in wordings}
    subjects = find_subjects(queries, list(asked_of))
    expectations = {}
    for concept, asked in asked_of.items():
        subject = subjects.get(concept)
        levels = shipped_norms().levels(subject)
        listed = shipped_norms().listed(subject)
        for each in asked:
            expectations[concept, each] = attributes[each.wording].expectation(
                subject, levels, listed
            )
    return expectations
