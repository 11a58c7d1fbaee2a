"""Task 10's score, for use while fitting. Saved runs are scored by the view attribute_scores."""

from numpy.typing import ArrayLike


def mean_f1(answers: ArrayLike, labels: ArrayLike) -> float:
    """The mean of the two classes' F1, or 0 if either is 0, as in the task's own script."""
    from sklearn.metrics import f1_score

    scores = f1_score(labels, answers, labels=[False, True], average=None, zero_division=0)
    return float(scores.mean() * scores.all())
