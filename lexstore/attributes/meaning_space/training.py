"""Fitting the paper's systems to a space: the classifier of `sub`, and the two thresholds."""

import warnings
from dataclasses import replace
from itertools import compress, product
from math import dist

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike
from skl2onnx import to_onnx
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import f1_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from lexstore.attributes.meaning_space.cascade import (
    PAPERS_THRESHOLDS,
    SUB_FEATURES,
    Cascade,
    Cosines,
    Flags,
    Thresholds,
    classify,
)
from lexstore.attributes.meaning_space.system import PaperSystem
from lexstore.attributes.triples import triples_of
from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.runs.models import FittedModel

STARTS = 5
CUTOFFS = sorted((step / 100 for step in range(30, 71)), key=lambda cutoff: abs(cutoff - 0.5))


def fit_paper_system(db: Database, system: PaperSystem, labelled: pa.Table) -> list[FittedModel]:
    """The models of the system's components. The last has the figures of the whole system."""
    models = []
    if "sub" in system.components:
        sub = _fit_sub(db, system.embeddings, labelled)
        models.append(sub)
        system = replace(system, unsaved_classifier=sub.onnx)
    if "def-sim" in system.components:
        models.append(_fit_thresholds(db, system, labelled))
    return models


def mean_f1(answers: ArrayLike, labels: ArrayLike) -> float:
    """Task 10's score: the mean of the two classes' F1, or 0 if either is 0."""
    scores = f1_score(labels, answers, labels=[False, True], average=None, zero_division=0)
    return float(scores.mean() * scores.all())


def _fit_sub(db: Database, space: str, labelled: pa.Table) -> FittedModel:
    triples, labels = triples_of(labelled), np.asarray(labelled["label"])
    with Cascade(db, triples, space) as cascade:
        found = cascade.cosines(triples)
    cosines = np.array([found[triple][2] for triple in triples], np.float64)
    usable = ~np.isnan(cosines)
    _require_both_labels(labels, usable, space)
    classifier = _fit_perceptron(cosines, labels, usable)
    answers = usable & classify(classifier, np.nan_to_num(cosines))
    if len(set(answers[usable])) < 2:
        raise LexstoreError(
            "sub learned nothing from these triples: it gives them all the same answer. Nothing "
            "was saved. Train it on more triples."
        )
    figures = {"usable": int(usable.sum()), "training_f1": mean_f1(answers, labels)}
    return FittedModel(name="sub", space=space, settings={}, onnx=classifier, figures=figures)


def _fit_perceptron(cosines: Cosines, labels: Flags, usable: Flags) -> bytes:
    """The paper's two layers of one logistic unit each, as ONNX.

    With scikit-learn's defaults so narrow a network always says no. So the feature is scaled, the
    classes weigh the same, and L-BFGS runs from several starts.
    """
    features = SUB_FEATURES.matrix({"difference_cosine": cosines[usable]})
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
    # Triples that lack a vector all get no, so the best cutoff need not be 0.5.
    cutoff = max(CUTOFFS, key=lambda cutoff: mean_f1(chances > cutoff, labels))
    best[-1].intercepts_[-1] -= np.log(cutoff / (1 - cutoff))
    graph = to_onnx(best, features[:1], name="sub", options={"zipmap": False})
    return SUB_FEATURES.serialize(graph)


def _fit_thresholds(db: Database, system: PaperSystem, labelled: pa.Table) -> FittedModel:
    """Search for the thresholds with the best mean F1. Ties go to those nearest the paper's."""
    system.prepare(db)
    triples, labels = triples_of(labelled), np.asarray(labelled["label"])
    cosines = np.full((2, len(triples)), np.nan)
    with Cascade(db, triples, system.embeddings) as cascade:
        answers = system.run(db, cascade, [each for each in system.components if each != "def-sim"])
        unmatched = [answer["decided_by"] != "def" for answer in answers]
        for side in (0, 1):
            cosines[side, unmatched] = cascade.best_cosines([*compress(triples, unmatched)], side)
    without_rules = np.array([answer["discriminative"] for answer in answers])
    usable = ~np.isnan(cosines.sum(axis=0))
    _require_both_labels(labels, usable, system.embeddings)

    def merit(thresholds: Thresholds) -> tuple[float, float]:
        said = np.where(*thresholds.rules(*cosines), without_rules)
        return mean_f1(said, labels), -dist(thresholds, PAPERS_THRESHOLDS)

    best = Thresholds(0.5, 0.5)
    # In hundredths: first the whole range in steps of 4, then the best pair's surroundings.
    for offsets in (range(-50, 51, 4), range(-6, 7)):
        uppers, lowers = ([round(value + n / 100, 2) for n in offsets] for value in best)
        grid = map(Thresholds._make, product(uppers, lowers))
        best = max((each for each in grid if 0 <= each.lower <= each.upper <= 1), key=merit)
    found = best._asdict()
    figures = {"usable": int(usable.sum()), "training_f1": merit(best)[0], **found}
    return FittedModel(
        name=system.name, space=system.embeddings, settings=found, onnx=None, figures=figures
    )


def _require_both_labels(labels: Flags, usable: Flags, space: str) -> None:
    if len(set(labels[usable])) < 2:
        raise LexstoreError(
            f"Training needs triples of both labels whose words the space {space} has, but only "
            f"{usable.sum():,} of {len(labels):,} can be used, {labels[usable].sum():,} of them "
            "positive. Give more triples, or name another space with `embeddings=NAME`."
        )
