"""Passing triples down the paper's components, each of which takes what the last left open."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.attributes.meaning_space import rules, subtraction
from lexstore.attributes.meaning_space.clues import Closest, Clues, Match, Pair, pairs_of
from lexstore.attributes.meaning_space.rules import Thresholds, Verdict
from lexstore.attributes.protocol import UNDECIDED, Answer, Triple, answers_to


class Cascade:
    """The verdicts so far on some triples. Call the components in their order, then `answers`."""

    def __init__(self, clues: Clues, triples: Sequence[Triple]) -> None:
        self._clues = clues
        self._triples = triples
        self.open = list(dict.fromkeys(triples))
        self._verdicts: dict[Triple, tuple[Verdict, str]] = {}
        self._matches: dict[Pair, Match] = {}
        self._not_in_wordnet: set[str] = set()
        self._not_in_space: set[str] = set()

    def string_match(self, extras: Sequence[str]) -> None:
        self._clues.read_texts(extras)
        concepts = {concept for triple in self.open for concept in triple[:2]}
        self._not_in_wordnet = concepts - self._clues.concepts_in_wordnet()
        found = self._matches = self._clues.matches(pairs_of(*self.open))
        verdicts = [
            rules.by_string_match(triple, *map(found.get, pairs_of(triple))) for triple in self.open
        ]
        self._record("def", verdicts)

    def definition_similarity(self, thresholds: Thresholds) -> None:
        self._find_words_without_vectors()
        closest = self._clues.closest((concept1, attribute) for concept1, _, attribute in self.open)
        # Every rule needs both concepts to be clear cases, and few first concepts are.
        is_clear = rules.is_clear(best_cosines(closest, self.open)[0], thresholds)
        closest |= self._clues.closest(triple[1:] for triple in compress(self.open, is_clear))
        first, second = best_cosines(closest, self.open)
        applies, says_yes = rules.similarity_rules(first, second, thresholds)
        verdicts = [Verdict(None, "")] * len(self.open)
        for row in np.flatnonzero(applies):
            triple = self.open[row]
            reason = rules.describe_closest(triple, *(closest[pair] for pair in pairs_of(triple)))
            verdicts[row] = Verdict(bool(says_yes[row]), reason)
        self._record("def-sim", verdicts)

    def vector_similarity(self) -> None:
        self._find_words_without_vectors()
        cosines = self._clues.cosines(self.open)
        self._record("sim", [rules.by_similarity(triple, cosines[triple]) for triple in self.open])

    def vector_subtraction(self, classifier: bytes) -> None:
        self._find_words_without_vectors()
        cosines = self._clues.cosines(self.open)
        features = [cosines[triple].difference or 0.0 for triple in self.open]
        says_yes = subtraction.classify(classifier, features).tolist()
        verdicts = [
            rules.by_subtraction(triple, cosines[triple], yes)
            for triple, yes in zip(self.open, says_yes, strict=True)
        ]
        self._record("sub", verdicts)

    def answers(self, items: pa.ChunkedArray) -> pa.Table:
        return answers_to(items, list(map(self._answer, self._triples)))

    def _record(self, component: str, verdicts: Sequence[Verdict]) -> None:
        still_open = []
        for triple, verdict in zip(self.open, verdicts, strict=True):
            if verdict.discriminative is None:
                still_open.append(triple)
            if verdict.reason:
                self._verdicts[triple] = verdict, component
        self.open = still_open

    def _find_words_without_vectors(self) -> None:
        words = {word for triple in self._triples for word in triple}
        self._not_in_space = words - self._clues.words_in_space()

    def _answer(self, triple: Triple) -> Answer:
        (answer, reason), component = self._verdicts.get(triple, (Verdict(None, ""), UNDECIDED))
        gaps = [
            (word, "is not in the wordnet") for word in triple[:2] if word in self._not_in_wordnet
        ]
        gaps += [(word, "has no vector") for word in triple if word in self._not_in_space]
        reasons = [reason, *(f"{word} {gap}" for word, gap in dict.fromkeys(gaps))]
        first, second = map(self._matches.get, pairs_of(triple))
        return Answer(
            bool(answer),
            "; ".join(filter(None, reasons)),
            None,
            UNDECIDED if answer is None else component,
            first and first.distance,
            second and second.distance,
            list(dict(gaps)),
        )


def best_cosines(closest: dict[Pair, Closest], triples: Sequence[Triple]) -> NDArray[np.float64]:
    """A row for each of the two concepts: the cosine of its closest word, or NaN if it has none."""
    cosines = [closest[pair].cosine if pair in closest else np.nan for pair in pairs_of(*triples)]
    return np.reshape(cosines, (-1, 2)).T
