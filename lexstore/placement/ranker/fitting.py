"""Fitting a correction to labelled placements, with scikit-learn."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from skl2onnx import to_onnx
from sklearn.linear_model import PoissonRegressor
from threadpoolctl import threadpool_limits

from lexstore.embeddings.synset_vectors import RowNumbers
from lexstore.placement.ranker.examples import Example
from lexstore.placement.ranker.model import correction_features
from lexstore.placement.ranker.options import Flags, Numbers, Options

PENALTIES = (5, 20, 60, 200)
# Shares no factor with the counts of outer folds, which divide the same keys.
INNER_FOLDS = 2
ROUNDS = 12


@dataclass(frozen=True)
class Lesson:
    """Scored options and, for each, its share of the right answer, its weight and its group.

    Cross-validation keeps a group together. To begin with, it is the items with one right synset.
    """

    options: Options
    scores: Numbers
    truth: Numbers
    weights: Numbers
    groups: RowNumbers

    @classmethod
    def of(
        cls, examples: Sequence[Example], evidence: pa.Table, options: Options, scores: Numbers
    ) -> "Lesson":
        synset_ids = evidence["synset_id"].take(options.candidates).to_pylist()
        owners = (examples[item] for item in options.items.tolist())
        is_named = np.array([id in e.synset_ids for id, e in zip(synset_ids, owners, strict=True)])
        merges = np.array([example.operation == "merge" for example in examples])
        is_right = is_named & (options.is_merge == merges[options.items])
        weights = np.array([example.weight for example in examples])
        groups = np.array([zlib.crc32(" ".join(e.synset_ids).encode()) for e in examples])
        truth = is_right / np.maximum(options.total(is_right), 1)
        return cls(options, scores, truth, weights[options.items], groups[options.items])

    def where(self, kept: Flags | RowNumbers) -> "Lesson":
        columns = (self.scores, self.truth, self.weights)
        scores, truth, weights = (column[kept] for column in columns)
        return Lesson(self.options.where(kept), scores, truth, weights, self.groups[kept])

    def loss(self, scores: Numbers) -> float:
        """The weighted log loss, in which an item with no right option should choose none."""
        taught, scores = self.where(self.weights > 0), scores[self.weights > 0]
        normalisers = scores - np.log(taught.options.chances(scores))
        sizes = taught.options.total(np.ones(len(scores)))
        return float(taught.weights @ (normalisers / sizes - taught.truth * scores))


def fit_correction(lesson: Lesson) -> bytes:
    """The correction as ONNX, with the penalty that does best in cross-validation."""
    model = _fit(lesson, _best_penalty(lesson))
    onnx = to_onnx(model, np.zeros((1, model.n_features_in_)), name="correction")
    return bytes(onnx.SerializeToString())


def held_out_scores(lesson: Lesson, folds: int, penalty: float | None = None) -> Numbers:
    """Each option's score under a correction that saw no item of its group."""
    scores = lesson.scores.copy()
    for fold in range(folds):
        held_out = lesson.groups % folds == fold
        if held_out.any() and not held_out.all():
            rest = lesson.where(~held_out)
            model = _fit(rest, penalty or _best_penalty(rest))
            features = correction_features(lesson.options.where(held_out), scores[held_out])
            scores[held_out] += np.log(model.predict(features))
    return scores


def _best_penalty(lesson: Lesson) -> float:
    return min(PENALTIES, key=lambda one: lesson.loss(held_out_scores(lesson, INNER_FOLDS, one)))


# The matrices are small, and threads that wait for each other take many times as long.
@threadpool_limits.wrap(1)  # type: ignore[untyped-decorator]
def _fit(lesson: Lesson, penalty: float) -> PoissonRegressor:
    """A softmax over each item's options, pulled towards the scores that they already have.

    With each item's normaliser held fixed that is a Poisson regression, so the two take turns.
    """
    lesson = lesson.where(lesson.weights > 0)
    features = correction_features(lesson.options, lesson.scores)
    model = PoissonRegressor(solver="newton-cholesky", fit_intercept=False, warm_start=True)
    factors = np.ones(len(features))
    for _ in range(ROUNDS):
        exposure = lesson.options.chances(lesson.scores + np.log(factors)) / factors
        weights = lesson.weights * exposure
        model.set_params(alpha=penalty / weights.sum())
        factors = model.fit(features, lesson.truth / exposure, weights).predict(features)
    return model
