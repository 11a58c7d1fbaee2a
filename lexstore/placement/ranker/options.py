"""The options open to each item, attaching to or merging with a candidate, and their scores."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.embeddings.synset_vectors import RowNumbers
from lexstore.inference import in_blocks, shipped
from lexstore.placement.ranker.features import COMPARED, FEATURES, MEASURED, RANKS

Numbers = NDArray[np.float64]
Column = NDArray[np.float32]
Flags = NDArray[np.bool_]

NETWORK = "ranker-network.onnx"
OPTIONS_PER_BLOCK = 1024
LAST_RANK = 99
NO_RIVAL = -1
# A synset that the entry does not name is open to a merge only if it is among this many nearest.
MERGEABLE_RANK = 12


@dataclass(frozen=True)
class Options:
    """Row `i` is one operation on the candidate in row `candidates[i]` of the evidence."""

    items: RowNumbers
    candidates: RowNumbers
    is_merge: Flags
    features: Column

    def total(self, values: Numbers) -> Numbers:
        """For each option, the sum of the values over its item."""
        return np.bincount(self.items, values)[self.items].astype(np.float64)

    def probabilities(self, scores: Numbers) -> Numbers:
        """Softmax within each item, beside a score of 0 for "none of these"."""
        odds = np.exp(np.minimum(scores, 50))
        return odds / (1 + self.total(odds))


def options_from(evidence: pa.Table) -> Options:
    items = evidence["item"].to_numpy()
    columns = {name: _filled(evidence, name) for name in MEASURED}
    columns |= _comparisons(items, columns)
    can_attach = columns["is_noun"] + columns["is_verb"] > 0
    can_merge = (
        (columns["known"] + columns["alias"] + columns["whole_clause"] > 0)
        | (columns["gloss_rank"] <= MERGEABLE_RANK)
        | ((columns["genus"] + columns["second_genus"] > 0) & (columns["gloss_rank"] < LAST_RANK))
    )
    candidates, operations = np.nonzero(np.column_stack([can_attach, can_merge]))
    columns = {name: values[candidates] for name, values in columns.items()}
    features = FEATURES.matrix(columns | {"is_merge": operations})
    return Options(items[candidates], candidates, operations == 1, features)


def network_scores(options: Options) -> Numbers:
    """The logarithm of each option's odds against "none of these"."""
    session = FEATURES.load(shipped(NETWORK))

    def score(block: slice) -> Numbers:
        # In double precision, the order of a sum can't show in an answer.
        given = squashed(options.features[block]).astype(np.float64)
        return np.ravel(session.run(None, {"features": given})[0])

    return np.concatenate(in_blocks(score, len(options.items), OPTIONS_PER_BLOCK))


def squashed(features: Column) -> Column:
    """The features on a scale where shares, and counts in the hundreds, can be weighed alike."""
    signed: Column = np.copysign(np.log1p(3 * np.abs(features)), features)
    return signed


def _filled(evidence: pa.Table, name: str) -> Column:
    values = evidence[name].cast(pa.float32(), safe=False)
    filled: Column = values.fill_null(LAST_RANK if name in RANKS else 0).to_numpy()
    return filled


def _comparisons(items: RowNumbers, columns: dict[str, Column]) -> dict[str, Column]:
    _, starts, sizes = np.unique(items, return_index=True, return_counts=True)

    found = {}
    for rivals, names in COMPARED.items():
        among = columns[rivals] > 0
        for name in names:
            highest = np.maximum.reduceat(np.where(among, columns[name], NO_RIVAL), starts)
            found[f"best_{name}_among_{rivals}"] = best = np.repeat(highest, sizes)
            found[f"gap_{name}_among_{rivals}"] = np.where(among, columns[name] - best, NO_RIVAL)
    return found
