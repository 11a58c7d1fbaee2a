"""The glosses read as a corpus: where words are mentioned, together and near a concept."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexstore.attributes.learned.queries import Queries
from lexstore.lexicon.encoder import Vectors
from lexstore.lexicon.synset_vectors import quantize

NEAREST = 5
SHARPNESS = 15.0
PSEUDOCOUNT = 0.3

NOWHERE = np.empty(0, np.int32)


class Usage(NamedTuple):
    """Cosines of a concept with the synsets that mention an attribute."""

    nearest: float = 0.0
    density: float = 0.0
    mean: float = 0.0


class Mentions:
    """The word_mentions rows of some words."""

    def __init__(self, queries: Queries, family: pa.Table) -> None:
        self.table = queries.table("from word_mentions('family')", family=family)
        self._queries = queries
        ((self._synset_count,),) = queries.rows("select count(*) from synsets")
        self._ids = self.table["synset_id"].unique()
        numbers = pc.index_in(self.table["synset_id"], self._ids)
        lists = self.table.append_column("number", numbers).group_by("word")
        grouped = lists.aggregate([("number", "list")])
        self._numbers: dict[str, NDArray[np.int32]] = {
            word: np.asarray(found.values)
            for word, found in zip(grouped["word"].to_pylist(), grouped["number_list"], strict=True)
        }

    def count(self, word: str) -> int:
        return len(self._numbers.get(word, NOWHERE))

    def together(self, word: str, others: Sequence[str]) -> list[int]:
        """For each of the others, how many synsets mention both it and the word."""
        has_word = np.zeros(len(self._ids), bool)
        has_word[self._numbers.get(word, NOWHERE)] = True
        return [int(has_word[self._numbers.get(other, NOWHERE)].sum()) for other in others]

    def association(self, word: str, other: str, together: int) -> float:
        """Smoothed pointwise mutual information."""
        by_chance = self.count(word) * self.count(other) / self._synset_count
        return math.log((together + PSEUDOCOUNT) / (by_chance + PSEUDOCOUNT))

    def usages(self, concepts_by_word: dict[str, Vectors]) -> dict[str, list[Usage]]:
        """For each word, its usage near each of the concepts that are given with it."""
        usages = {word: [Usage()] * len(concepts) for word, concepts in concepts_by_word.items()}
        mentioned = concepts_by_word.keys() & self._numbers.keys()
        needed = np.unique(np.concatenate([NOWHERE, *(self._numbers[word] for word in mentioned)]))
        synsets = self._queries.synset_vectors(self._ids.take(needed).to_pylist())
        row_of = np.empty(len(self._ids), np.intp)
        row_of[pc.index_in(pa.array(synsets.ids, pa.string()), self._ids)] = range(len(needed))
        for word in mentioned:
            rows = row_of[self._numbers[word]]
            # Whole numbers multiply exactly, so the other concepts have no effect on a cosine.
            concepts = quantize(concepts_by_word[word]).astype(np.float32)
            dots = concepts @ synsets.codes[rows].astype(np.float32).T
            lengths = np.sqrt(np.square(concepts).sum(axis=1, keepdims=True))
            usages[word] = [_usage(row) for row in np.sort(dots / synsets.norms[rows] / lengths)]
        return usages


def _usage(ascending: Vectors) -> Usage:
    nearest = ascending[-NEAREST:]
    return Usage(
        nearest=float(nearest.sum()) / len(nearest),
        density=math.log(np.exp(SHARPNESS * ascending).sum()) / SHARPNESS,
        mean=float(ascending.sum()) / len(ascending),
    )
