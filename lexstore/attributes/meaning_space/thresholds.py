"""The search for the two thresholds of the similarity rules."""

from itertools import combinations_with_replacement
from math import dist

import numpy as np
from numpy.typing import NDArray

from lexstore.attributes.meaning_space.rules import PAPERS_THRESHOLDS, Thresholds, similarity_rules
from lexstore.attributes.scorer import mean_f1

GRID = [step / 100 for step in range(101)]


def search_thresholds(
    first: NDArray[np.float64],
    second: NDArray[np.float64],
    otherwise: NDArray[np.bool_],
    labels: NDArray[np.bool_],
) -> tuple[Thresholds, float]:
    """The pair with the best mean F1, and that F1; of equals, the nearest to the paper's.

    `first` and `second` are each concept's best cosine, or NaN where the rules have no say.
    `otherwise` is the answer that a triple gets if no rule applies.
    """

    def merit(thresholds: Thresholds) -> tuple[float, float]:
        applies, says_yes = similarity_rules(first, second, thresholds)
        answers = (applies & says_yes) | (~applies & otherwise)
        return mean_f1(answers, labels), -dist(thresholds, PAPERS_THRESHOLDS)

    pairs = combinations_with_replacement(GRID, 2)
    best = max((Thresholds(upper, lower) for lower, upper in pairs), key=merit)
    return best, merit(best)[0]
