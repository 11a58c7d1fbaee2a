"""The rules of definition similarity, and the search for their two thresholds."""

from itertools import product
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexstore.attributes.scorer import mean_f1

Cosines = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Thresholds(NamedTuple):
    """A concept has the attribute if its best cosine is above one, and lacks it below the other."""

    upper: float
    lower: float

    def is_clear(self, cosines: Cosines) -> Flags:
        return (cosines > self.upper) | (cosines < self.lower)

    def rules(self, first: Cosines, second: Cosines) -> tuple[Flags, Flags]:
        """Whether a rule applies, and whether it says yes. No rule applies to a cosine of NaN."""
        applies = self.is_clear(first) & self.is_clear(second)
        return applies, (first > self.upper) & (second < self.lower)


PAPERS_THRESHOLDS = Thresholds(upper=0.75, lower=0.23)


def search_thresholds(
    first: Cosines, second: Cosines, otherwise: Flags, labels: Flags
) -> tuple[Thresholds, float]:
    """The pair with the best mean F1, and that F1; of equals, the nearest to the paper's.

    `otherwise` is the answer that a triple gets if no rule applies.
    """

    def merit(thresholds: Thresholds) -> tuple[float, float]:
        answers = np.where(*thresholds.rules(first, second), otherwise)
        return mean_f1(answers, labels), -dist(thresholds, PAPERS_THRESHOLDS)

    best = Thresholds(0.5, 0.5)
    # In hundredths: first the whole range in steps of 4, then the best pair's surroundings.
    for offsets in (range(-50, 51, 4), range(-6, 7)):
        uppers, lowers = ([round(value + n / 100, 2) for n in offsets] for value in best)
        grid = map(Thresholds._make, product(uppers, lowers))
        best = max((each for each in grid if 0 <= each.lower <= each.upper <= 1), key=merit)
    return best, merit(best)[0]
