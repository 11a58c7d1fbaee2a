"""Task 10's score, for use while fitting. Saved runs are scored by the view attribute_scores."""

import numpy as np
from numpy.typing import ArrayLike


def mean_f1(answers: ArrayLike, labels: ArrayLike) -> float:
    """The mean of the F1 of the positive and of the negative class.

    >>> mean_f1([True, True, False, False], [True, False, True, False])
    0.5
    """
    said, truth = np.asarray(answers, dtype=bool), np.asarray(labels, dtype=bool)
    wrong = np.count_nonzero(said != truth)
    hits = np.count_nonzero(said & truth), np.count_nonzero(~said & ~truth)
    return float(sum(2 * hit / (2 * hit + wrong) for hit in hits if hit) / 2)
