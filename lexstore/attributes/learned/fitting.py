"""Fitting the two heads of `classifier` to labelled triples."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto
from onnx.compose import merge_models
from skl2onnx import to_onnx
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lexstore.attributes.learned.classifier import Matrix
from lexstore.errors import LexstoreError

INNER_FOLDS = 3
FEWEST_ATTRIBUTES = 10
MOST_TRIPLES_FOR_SEARCH = 3000
PENALTIES = (1.0, 3.0)
KERNEL_WIDTHS = (0.15, 0.4)
OPSETS = {"": 18, "ai.onnx.ml": 3}

Rows = NDArray[np.intp]


class LabelledTriples(NamedTuple):
    """For each triple, the features of either concept, the label and the attribute."""

    first: Matrix
    second: Matrix
    labels: NDArray[np.bool_]
    attributes: NDArray[np.str_]

    def rows(self, chosen: Rows) -> "LabelledTriples":
        return LabelledTriples(
            self.first[chosen], self.second[chosen], self.labels[chosen], self.attributes[chosen]
        )

    def folds(self, count: int) -> list[tuple[Rows, Rows]]:
        """No attribute is in two folds, as none is in two of the task's sets."""
        return list(StratifiedGroupKFold(count).split(self.first, self.labels, self.attributes))


def fit(examples: LabelledTriples) -> ModelProto:
    _require_variety(examples)
    differs, has = _graph(_differs(examples), "differs"), _graph(_has(examples), "has")
    return merge_models(differs, has, io_map=[], prefix1="differs_", prefix2="has_")


def _differs(examples: LabelledTriples) -> Any:
    """A support vector machine, with its settings and calibration from unseen attributes."""
    order = np.random.default_rng(0).permutation(len(examples.labels))
    sample = examples.rows(order[:MOST_TRIPLES_FOR_SEARCH])
    width = 2 * examples.first.shape[1]
    grid = {"C": PENALTIES, "gamma": [kernel_width / width for kernel_width in KERNEL_WIDTHS]}
    search = GridSearchCV(SVC(), grid, scoring="roc_auc", cv=sample.folds(INNER_FOLDS), refit=False)
    search.fit(StandardScaler().fit_transform(_side_by_side(sample)), sample.labels)
    machine = CalibratedClassifierCV(
        SVC(**search.best_params_), cv=examples.folds(INNER_FOLDS), ensemble=False
    )
    labels = examples.labels.astype(np.int64)
    return make_pipeline(StandardScaler(), machine).fit(_side_by_side(examples), labels)


def _has(examples: LabelledTriples) -> Any:
    """Only a true triple says of each concept whether it has the attribute."""
    true = examples.rows(np.flatnonzero(examples.labels))
    sides, has = np.vstack([true.first, true.second]), np.repeat([1, 0], len(true.labels))
    return make_pipeline(StandardScaler(), LogisticRegression(C=0.03, max_iter=500)).fit(sides, has)


def _graph(head: Any, name: str) -> Any:
    row = np.zeros((1, head.n_features_in_), np.float32)
    # The converter reads attributes of SVC that scikit-learn has deprecated.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        graph = to_onnx(head, row, name=name, options={"zipmap": False}, target_opset=OPSETS)
    # Each graph names the oldest operator sets that it can, and only like sets merge.
    del graph.opset_import[:]
    for domain, version in OPSETS.items():
        graph.opset_import.add(domain=domain, version=version)
    return graph


def _side_by_side(examples: LabelledTriples) -> Matrix:
    return np.hstack([examples.first, examples.second])


def _require_variety(examples: LabelledTriples) -> None:
    true, false = (len(set(examples.attributes[examples.labels == x])) for x in (True, False))
    if min(true, false) < FEWEST_ATTRIBUTES:
        raise LexstoreError(
            f"These triples have {true} different attributes labelled true and {false} labelled "
            f"false, and training needs at least {FEWEST_ATTRIBUTES} of each. Nothing was saved. "
            "Label more triples; a thousand make a good model."
        )
