"""The glosses read as a corpus: where words are mentioned, together and near a concept."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.db.queries import Queries
from lexstore.embeddings.synset_vectors import Codes, vectors_in

NEAREST = 5
SHARPNESS = 15.0
PSEUDOCOUNT = 0.3

NOWHERE = np.empty(0, np.int32)
SYNSETS_BY_WORD = """
    select word, list(gloss_id) as numbers
    from mentioned join gloss_numbers using (synset_id)
    group by word
"""
MENTIONING = """
    select gloss_id, synset_id, vector
    from synset_vectors
    join gloss_numbers using (synset_id)
    semi join (from mentioned semi join attributes using (word)) using (synset_id)
"""


class Usage(NamedTuple):
    """Cosines of a concept with the synsets that mention an attribute."""

    nearest: float = 0.0
    density: float = 0.0
    mean: float = 0.0


class Mentions:
    """The word_mentions rows of some words. `queries` keeps them as the table `mentioned`."""

    def __init__(self, queries: Queries, family: pa.Table, attributes: Collection[str]) -> None:
        queries.keep(family=family, mentioned="from word_mentions('family')")
        (self._synset_count,) = queries.column("select count(*) from synsets")
        lists = queries.table(SYNSETS_BY_WORD)
        self._numbers: dict[str, NDArray[np.int32]] = {
            word: np.asarray(numbers.values)
            for word, numbers in zip(lists["word"].to_pylist(), lists["numbers"], strict=True)
        }
        wanted = queries.table(MENTIONING, attributes={"word": list(attributes)})
        self._synsets = vectors_in(wanted)
        self._row_of = np.empty(self._synset_count + 1, np.intp)
        self._row_of[wanted["gloss_id"].to_numpy()] = np.arange(len(wanted))

    def count(self, word: str) -> int:
        return len(self._numbers.get(word, NOWHERE))

    def together(self, word: str, others: Sequence[str]) -> list[int]:
        """For each of the others, how many synsets mention both it and the word."""
        has_word = np.zeros(len(self._row_of), bool)
        has_word[self._numbers.get(word, NOWHERE)] = True
        marks = (has_word.take(self._numbers.get(other, NOWHERE)) for other in others)
        return [int(np.count_nonzero(each)) for each in marks]

    def association(self, word: str, other: str, together: int) -> float:
        """Smoothed pointwise mutual information."""
        by_chance = self.count(word) * self.count(other) / self._synset_count
        return math.log((together + PSEUDOCOUNT) / (by_chance + PSEUDOCOUNT))

    def usages(self, attribute: str, concepts: Codes) -> list[Usage]:
        """The attribute's usage near each of the concepts."""
        if attribute not in self._numbers:
            return [Usage()] * len(concepts)
        cosines = self._synsets.all_cosines(concepts, self._row_of[self._numbers[attribute]])
        cosines.sort()
        nearest = cosines[:, -NEAREST:]
        parts = nearest, np.exp(SHARPNESS * cosines), cosines
        sums = (part.sum(axis=1).tolist() for part in parts)
        return [
            Usage(best / nearest.shape[1], math.log(peaks) / SHARPNESS, whole / cosines.shape[1])
            for best, peaks, whole in zip(*sums, strict=True)
        ]
