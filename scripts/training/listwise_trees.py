"""Boosted trees that learn to choose among each item's options."""

from typing import Any

import numpy as np
from skl2onnx import to_onnx
from sklearn._loss.loss import HalfSquaredError
from sklearn.ensemble import HistGradientBoostingRegressor

from lexstore.placement.ranker.fitting import Lesson
from lexstore.placement.ranker.options import Column, Numbers


class SoftmaxLoss(HalfSquaredError):  # type: ignore[misc]  # noqa: N818
    """Log loss of a softmax within each item. scikit-learn's own losses take each row alone."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.constant_hessian = False
        self.lesson = lesson

    def fit_intercept_only(self, **_: Any) -> np.float64:
        return np.float64(0)

    def gradient_hessian(
        self, raw_prediction: Numbers, gradient_out: Column, hessian_out: Column, **_: Any
    ) -> None:
        lesson = self.lesson
        chances = lesson.options.chances(lesson.scores + raw_prediction.ravel())
        gradient_out.reshape(-1)[:] = lesson.weights * (chances - lesson.truth)
        hessian_out.reshape(-1)[:] = lesson.weights * np.maximum(chances * (1 - chances), 1e-6)


def fit_trees(lesson: Lesson) -> bytes:
    model = HistGradientBoostingRegressor(
        loss=SoftmaxLoss(lesson),
        max_iter=180,
        learning_rate=0.1,
        max_leaf_nodes=31,
        min_samples_leaf=50,
        l2_regularization=30,
        max_features=0.2,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    )
    model.fit(lesson.options.features, lesson.truth)
    onnx = to_onnx(model, lesson.options.features[:1], name="trees")
    return bytes(onnx.SerializeToString())
