"""Judging with a fitted model, which is one ONNX graph with two heads. `fitting` makes it.

The head "has" reads one concept's features, and serves reasons and contrasts. The head "differs"
reads both concepts' features, and decides.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexstore.inference import in_blocks

Matrix = NDArray[np.float32]
Probabilities = NDArray[np.float64]

DECIMALS = 3
TRIPLES_PER_BLOCK = 64


class Judgement(NamedTuple):
    """For each of the two concepts, how likely it is to have the attribute: alone, and at all."""

    only: list[float]
    has: list[float]


def judge(session: Any, first: Matrix, second: Matrix) -> list[Judgement]:
    """Judge each row of `first` against the same row of `second`."""

    def both_ways(block: slice) -> Matrix:
        # Sums round differently in matrices of different sizes, so each is filled up to the same.
        rows = np.array(range(len(first))[block])
        one, other = (side[np.resize(rows, TRIPLES_PER_BLOCK)] for side in (first, second))
        sides = np.vstack([one, other])
        inputs = {"differs_X": np.hstack([sides, np.vstack([other, one])]), "has_X": sides}
        differs, has = session.run(["differs_probabilities", "has_probabilities"], inputs)
        return np.concatenate([differs[:, 1], has[:, 1]]).reshape(4, -1).T[: len(rows)]

    heads = np.concatenate(in_blocks(both_ways, len(first), TRIPLES_PER_BLOCK), dtype=np.float64)
    differs, has = np.hsplit(heads.round(DECIMALS), 2)
    only = exclusive(differs, differs[:, ::-1]).round(DECIMALS)
    return list(map(Judgement, only.tolist(), has.tolist()))


def exclusive(forward: Probabilities, backward: Probabilities) -> Probabilities:
    """A triple and its reverse cannot both hold, so the less likely one gives way.

    >>> exclusive(np.array([0.75, 0.625, 0.25]), np.array([0.625, 0.75, 0.25])).tolist()
    [0.75, 0.25, 0.25]
    """
    return np.where(forward > backward, forward, np.minimum(forward, 1 - backward))
