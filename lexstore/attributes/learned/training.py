"""Fitting the two heads of a learned system's model to labelled triples."""

import warnings
from typing import Any

import numpy as np
import pyarrow as pa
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

from lexstore.attributes.learned.features import Matrix, matrix
from lexstore.attributes.learned.system import Learned
from lexstore.db.database import Database
from lexstore.db.queries import chunks_of
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.errors import LexstoreError
from lexstore.progress import progress
from lexstore.runs.models import FittedModel

FEWEST_ATTRIBUTES = 10
MOST_TRIPLES_FOR_SEARCH = 3000
PENALTIES = (1.0, 3.0)
KERNEL_WIDTHS = (0.15, 0.4)
OPSETS = {"": 18, "ai.onnx.ml": 3}

Labels = NDArray[np.int64]
Words = NDArray[np.str_]


def fit_learned(db: Database, system: Learned, labelled: pa.Table) -> FittedModel:
    features, labels, attributes = examples(db, system, labelled)
    true, false = (len(set(attributes[labels == label])) for label in (1, 0))
    if min(true, false) < FEWEST_ATTRIBUTES:
        raise LexstoreError(
            f"These triples have {true} different attributes labelled true and {false} labelled "
            f"false, and training needs at least {FEWEST_ATTRIBUTES} of each. Nothing was saved. "
            "Label more triples; a thousand make a good model."
        )
    return FittedModel(
        name=system.name,
        space=DEFAULT_SPACE,
        settings={},
        onnx=system.features.serialize(fit(features, labels, attributes)),
        figures={"attributes": len(set(attributes))},
    )


def examples(db: Database, system: Learned, labelled: pa.Table) -> tuple[Matrix, Labels, Words]:
    """For each triple, both concepts' features side by side, its label and its attribute."""
    system.prepare(db)
    features, attributes = [], []
    with progress("Gathering evidence", len(labelled)) as advance:
        for chunk in chunks_of(labelled, system.chunk_size):
            system.keep_evidence(db, chunk)
            evidence = system.evidence(db, chunk)
            features.append(matrix(system.features, evidence).reshape(len(chunk), -1))
            attributes += [each["attribute"].text for each in evidence[::2]]
            advance(len(chunk))
    return np.vstack(features), np.asarray(labelled["label"], np.int64), np.array(attributes)


def fit(features: Matrix, labels: Labels, attributes: Words) -> ModelProto:
    differs = _graph(fit_differs(features, labels, attributes), "differs")
    has = _graph(fit_has(features, labels), "has")
    return merge_models(differs, has, io_map=[], prefix1="differs_", prefix2="has_")


def fit_differs(features: Matrix, labels: Labels, attributes: Words) -> Any:
    """A support vector machine, tuned and calibrated on held-out attributes."""
    sample = np.random.default_rng(0).permutation(len(labels))[:MOST_TRIPLES_FOR_SEARCH]
    grid = {"C": PENALTIES, "gamma": [width / features.shape[1] for width in KERNEL_WIDTHS]}
    by_attribute = StratifiedGroupKFold(3)
    search = GridSearchCV(SVC(), grid, scoring="roc_auc", cv=by_attribute, refit=False)
    scaled = StandardScaler().fit_transform(features[sample])
    search.fit(scaled, labels[sample], groups=attributes[sample])
    folds = list(by_attribute.split(features, labels, attributes))
    machine = CalibratedClassifierCV(SVC(**search.best_params_), cv=folds, ensemble=False)
    return make_pipeline(StandardScaler(), machine).fit(features, labels)


def fit_has(features: Matrix, labels: Labels) -> Any:
    """Fit on the true triples alone: a false one does not say which concept has the attribute."""
    first, second = np.hsplit(features[labels == 1], 2)
    sides, has = np.vstack([first, second]), np.repeat([1, 0], len(first))
    return make_pipeline(StandardScaler(), LogisticRegression(C=0.03, max_iter=500)).fit(sides, has)


def _graph(head: Any, name: str) -> Any:
    row = np.zeros((1, head.n_features_in_), np.float32)
    # The converter reads attributes of SVC that scikit-learn has deprecated.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        graph = to_onnx(head, row, name=name, options={"zipmap": False}, target_opset=OPSETS)
    # The converter gives each graph the oldest opsets it can, but merging needs them to be equal.
    del graph.opset_import[:]
    for domain, version in OPSETS.items():
        graph.opset_import.add(domain=domain, version=version)
    return graph
