"""The classifier of `sub`: the paper's perceptron over one feature, kept as ONNX."""

import warnings

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexstore.attributes.scorer import mean_f1
from lexstore.db.database import Database
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.errors import LexstoreError
from lexstore.inference import FeatureList, shipped
from lexstore.runs.models import load_model

MODEL_NAME = "sub"
FEATURES = FeatureList(
    MODEL_NAME, {"difference_cosine": "The attribute with the first concept minus the second"}
)
STARTS = 5
CUTOFFS = sorted((step / 100 for step in range(30, 71)), key=lambda cutoff: abs(cutoff - 0.5))


def classifier(db: Database, space: str) -> bytes:
    """The model that was trained for the space, or the one that ships for the default space."""
    model = load_model(db.read(), MODEL_NAME, space)
    if model is not None and model.onnx is not None:
        return model.onnx
    if space == DEFAULT_SPACE:
        return shipped(f"{MODEL_NAME}.onnx").read_bytes()
    raise LexstoreError(
        f"sub has not been trained for the space {space}. Train it on labelled triples with "
        f"`Store.train_attributes(FILE, embeddings={space!r})`."
    )


def classify(onnx: bytes, cosines: ArrayLike) -> NDArray[np.bool_]:
    features = FEATURES.matrix({"difference_cosine": cosines})
    if len(features) == 0:
        return np.zeros(0, dtype=bool)
    return np.asarray(FEATURES.load(onnx).run(["label"], {"X": features})[0], dtype=bool).ravel()


def fit(cosines: NDArray[np.float64], labels: NDArray[np.bool_]) -> bytes:
    """Fit two layers of one logistic unit each. A cosine is NaN where a word has no vector.

    With scikit-learn's defaults so narrow a network always says no. So the feature is scaled, the
    classes weigh the same, L-BFGS runs from several starts, and the result is checked.
    """
    from skl2onnx import to_onnx
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.utils.class_weight import compute_sample_weight

    usable = ~np.isnan(cosines)
    features = FEATURES.matrix({"difference_cosine": cosines[usable]})
    targets = labels[usable].astype(np.int64)
    weights = compute_sample_weight("balanced", targets)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [
            make_pipeline(
                StandardScaler(),
                MLPClassifier((1, 1), activation="logistic", solver="lbfgs", random_state=seed),
            ).fit(features, targets, mlpclassifier__sample_weight=weights)
            for seed in range(STARTS)
        ]
    best = min(fitted, key=lambda pipeline: pipeline[-1].loss_)
    chances = np.zeros(len(labels))
    chances[usable] = best.predict_proba(features)[:, 1]
    # Triples that lack a vector all get no, so the best F1 need not lie at even odds.
    cutoff = max(CUTOFFS, key=lambda cutoff: mean_f1(chances > cutoff, labels))
    best[-1].intercepts_[-1] -= np.log(cutoff / (1 - cutoff))
    model = to_onnx(best, features[:1], name=MODEL_NAME, options={"zipmap": False})
    onnx = FEATURES.serialize(model)
    answers = classify(onnx, cosines[usable])
    if answers.all() or not answers.any():
        raise LexstoreError(
            "sub learned nothing from these triples: it gives them all the same answer, and was "
            "not saved. Train it on more triples."
        )
    return onnx
