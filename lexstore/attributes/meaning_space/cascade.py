"""The paper's components (section 3), each of which decides triples that the last left open."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.attributes.meaning_space import subtraction
from lexstore.attributes.meaning_space.evidence import (
    ClosestWord,
    Pair,
    PaperEvidence,
    TextMatch,
    pairs_of,
)
from lexstore.attributes.meaning_space.thresholds import Thresholds
from lexstore.attributes.protocol import Answer, Triple, answers_to


class Cascade:
    """The verdicts so far on some triples. Call the components in their order, then `answers`."""

    def __init__(self, evidence: PaperEvidence) -> None:
        self.evidence = evidence
        self._verdicts: dict[Triple, tuple[bool, str, str]] = {}
        self._matches: dict[Pair, TextMatch] = {}
        self._has_read_texts = self._has_read_vectors = False

    @property
    def undecided(self) -> list[Triple]:
        return [each for each in dict.fromkeys(self.evidence.triples) if each not in self._verdicts]

    def string_match(self, extras: Sequence[str]) -> None:
        self._matches, self._has_read_texts = self.evidence.matches(extras), True
        for triple in self.undecided:
            first, second = pairs_of(triple)
            if first in self._matches or second in self._matches:
                in_order = (first, second) if first in self._matches else (second, first)
                reason = "; ".join(map(self._describe_match, in_order))
                self._verdicts[triple] = second not in self._matches, reason, "def"

    def definition_similarity(self, thresholds: Thresholds) -> None:
        triples, self._has_read_vectors = self.undecided, True
        closest = self.evidence.closest((concept, attribute) for concept, _, attribute in triples)
        # Every rule needs both concepts to be clear cases, and few first concepts are.
        is_clear = thresholds.is_clear(best_cosines(closest, triples)[0])
        closest |= self.evidence.closest(triple[1:] for triple in compress(triples, is_clear))
        applies, says_yes = thresholds.rules(*best_cosines(closest, triples))
        for triple, answer in compress(zip(triples, says_yes.tolist(), strict=True), applies):
            sides = "; ".join(f"for {pair[0]}, {closest[pair]}" for pair in pairs_of(triple))
            self._verdicts[triple] = answer, f"closest to '{triple[2]}': {sides}", "def-sim"

    def vector_similarity(self) -> None:
        triples, self._has_read_vectors = self.undecided, True
        for triple, (first, second, _) in zip(triples, self.evidence.cosines(triples), strict=True):
            if first is not None and second is not None:
                sides = f"{first:.3f} with {triple[0]} and {second:.3f} with {triple[1]}"
                reason = f"the cosine of '{triple[2]}' is {sides}"
                self._verdicts[triple] = first > second, reason, "sim"

    def vector_subtraction(self, classifier: bytes) -> None:
        triples, self._has_read_vectors = self.undecided, True
        cosines = self.evidence.cosines(triples)
        answers = subtraction.classify(classifier, [each[2] or 0.0 for each in cosines]).tolist()
        for triple, (*sides, difference), answer in zip(triples, cosines, answers, strict=True):
            first, second, attribute = triple
            if difference is not None:
                cosine = f"the cosine of '{attribute}' with {first} minus {second}"
                reason = f"{cosine} is {difference:.3f}, which is {'' if answer else 'not '}enough"
                self._verdicts[triple] = answer, reason, "sub"
            elif None not in sides:
                self._verdicts[triple] = False, f"{first} and {second} have the same vector", "sub"

    def answers(self, items: pa.ChunkedArray) -> pa.Table:
        no_senses = self.evidence.concepts_not_in_wordnet() if self._has_read_texts else set()
        no_vector = self.evidence.words_not_in_space() if self._has_read_vectors else set()
        answers = []
        for triple in self.evidence.triples:
            unmatched = "no definition of {} or {} has '{}'".format(*triple) * self._has_read_texts
            answer, reason, component = self._verdicts.get(triple, (False, unmatched, "none"))
            gaps = [(word, "is not in the wordnet") for word in triple[:2] if word in no_senses]
            gaps += [(word, "has no vector") for word in triple if word in no_vector]
            reasons = filter(None, [reason, *map(" ".join, dict.fromkeys(gaps))])
            first, second = (m and m.distance for m in map(self._matches.get, pairs_of(triple)))
            answers.append(
                Answer(answer, "; ".join(reasons), None, component, first, second, [*dict(gaps)])
            )
        return answers_to(items, answers)

    def _describe_match(self, pair: Pair) -> str:
        concept, attribute = pair
        if pair not in self._matches:
            return f"no definition of {concept} has it"
        return f"{concept} has '{attribute}' in {self._matches[pair].citation}"


def best_cosines(found: dict[Pair, ClosestWord], triples: Sequence[Triple]) -> NDArray[np.float64]:
    """A row for each of the two concepts: the cosine of its closest word, or NaN if it has none."""
    cosines = [found[pair].cosine if pair in found else np.nan for pair in pairs_of(*triples)]
    return np.reshape(cosines, (-1, 2)).T
