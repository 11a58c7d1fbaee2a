"""The options open to each item, attaching to or merging with a candidate, and their scores."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.embeddings.synset_vectors import RowNumbers
from lexstore.inference import in_blocks, shipped
from lexstore.placement.ranker.features import COMPARED, FEATURES, MEASURED, RANKS

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]

NETWORK = "ranker-network.onnx"
OPTIONS_PER_BLOCK = 1024
LAST_RANK = 99
NO_RIVAL = -1
# A synset that the entry does not name can be merged with only if its gloss_rank is at most this.
MERGEABLE_RANK = 12


@dataclass(frozen=True)
class Options:
    """Option `i` is one operation on the candidate in row `candidates[i]` of the evidence."""

    evidence: pa.Table
    candidates: RowNumbers
    items: RowNumbers
    is_merge: Flags
    features: NDArray[np.float32]

    def column(self, name: str) -> pa.ChunkedArray:
        return self.evidence[name].take(self.candidates)

    def total(self, values: Numbers) -> Numbers:
        """For each option, the sum of the values over its item."""
        return np.bincount(self.items, values)[self.items].astype(np.float64)

    def synset_total(self, values: Numbers) -> Numbers:
        """For each option, the sum of the values over both operations on its candidate."""
        return np.bincount(self.candidates, values)[self.candidates].astype(np.float64)

    def probabilities(self, scores: Numbers) -> Numbers:
        """Softmax within each item, with an extra score of 0 for "none of these"."""
        odds = np.exp(np.minimum(scores, 50))
        return odds / (1 + self.total(odds))

    def best(self, probabilities: Numbers, top: int) -> tuple[RowNumbers, RowNumbers]:
        """Each item's likeliest options, no two with the same synset, and their ranks."""
        order = np.lexsort((-probabilities, self.items))
        _, first_of_synset = np.unique(self.candidates[order], return_index=True)
        order = order[np.sort(first_of_synset)]
        ranks = np.arange(len(order)) - np.searchsorted(self.items[order], self.items[order]) + 1
        return order[ranks <= top], ranks[ranks <= top]

    def are_among(self, places: Collection[tuple[int, str, bool]]) -> Flags:
        """Whether each option is one of these triples of item, synset id and is_merge."""
        ids = self.column("synset_id").to_pylist()
        triples = zip(self.items.tolist(), ids, self.is_merge.tolist(), strict=True)
        return np.array([triple in places for triple in triples])


def options_from(evidence: pa.Table) -> Options:
    items = evidence["item"].to_numpy()
    columns = {}
    for name in MEASURED:
        values = evidence[name].cast(pa.float32(), safe=False)
        columns[name] = values.fill_null(LAST_RANK if name in RANKS else 0).to_numpy()

    _, starts, sizes = np.unique(items, return_index=True, return_counts=True)
    for rivals, names in COMPARED.items():
        among = columns[rivals] > 0
        for name in names:
            highest = np.maximum.reduceat(np.where(among, columns[name], NO_RIVAL), starts)
            columns[f"best_{name}_among_{rivals}"] = best = np.repeat(highest, sizes)
            columns[f"gap_{name}_among_{rivals}"] = np.where(among, columns[name] - best, NO_RIVAL)

    can_attach = columns["is_noun"] + columns["is_verb"] > 0
    can_merge = (
        (columns["known"] + columns["alias"] + columns["whole_clause"] > 0)
        | (columns["gloss_rank"] <= MERGEABLE_RANK)
        | ((columns["genus"] + columns["second_genus"] > 0) & (columns["gloss_rank"] < LAST_RANK))
    )
    can_merge &= evidence["inexact"].is_null().to_numpy()
    candidates, operations = np.nonzero(np.column_stack([can_attach, can_merge]))
    columns = {name: values[candidates] for name, values in columns.items()}
    features = FEATURES.matrix(columns | {"is_merge": operations})

    def rescale(block: slice) -> None:
        """A signed log scale brings fractions and counts in the hundreds into a similar range."""
        features[block] = np.copysign(np.log1p(3 * np.abs(features[block])), features[block])

    in_blocks(rescale, len(features), OPTIONS_PER_BLOCK)
    return Options(evidence, candidates, items[candidates], operations == 1, features)


def network_scores(options: Options) -> Numbers:
    """The logarithm of each option's odds against "none of these"."""
    session = FEATURES.load(shipped(NETWORK))

    def score(block: slice) -> Numbers:
        # Double precision keeps the order of summation from changing an answer.
        given = options.features[block].astype(np.float64)
        return np.ravel(session.run(None, {"features": given})[0])

    return np.concatenate(in_blocks(score, len(options.items), OPTIONS_PER_BLOCK))
