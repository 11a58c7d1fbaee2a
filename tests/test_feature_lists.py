"""A model is used only with the features that it was fitted on."""

import numpy as np
import pytest
from skl2onnx import to_onnx
from sklearn.linear_model import LinearRegression

from lexstore import LexstoreError
from lexstore.inference import FeatureList


def declared(*names):
    return FeatureList("area", dict.fromkeys(names, "a length"))


@pytest.fixture(scope="module")
def graph():
    """Twice the first column plus the second."""
    rows = np.array([[0, 0], [1, 0], [0, 1]], np.float32)
    return to_onnx(LinearRegression().fit(rows, [0, 2, 1]), rows)


def test_columns_are_taken_by_name(graph):
    features = declared("width", "height")
    matrix = features.matrix({"height": [3], "colour": ["red"], "width": [10]})
    (answer,) = features.load(features.serialize(graph)).run(None, {"X": matrix})
    assert answer.item() == pytest.approx(23)


@pytest.mark.parametrize(
    ("names", "message"),
    [(("height", "width"), "differ in order"), (("width", "depth"), "differ in depth, height")],
)
def test_a_model_of_other_features_is_refused(graph, names, message):
    with pytest.raises(LexstoreError, match=message):
        declared(*names).load(declared("width", "height").serialize(graph))
