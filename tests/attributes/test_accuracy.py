"""Guards on the figures that the docs give for the attribute systems.

The 60 triples beside this file are model-labelled, and no system was fitted or tuned on them.
"""

from importlib.util import find_spec
from pathlib import Path

import pytest

from lexstore.attributes.learned.system import Learned
from lexstore.attributes.learned.training import examples
from lexstore.attributes.meaning_space.training import mean_f1
from lexstore.tabular import kinds
from lexstore.tabular.reader import read_table

SAMPLE = Path(__file__).with_name("model_labelled_triples.csv")
STANDARD_ERROR_ON_THE_SAMPLE = 0.05
NEEDS_EXTRA = pytest.mark.skipif(not find_spec("transformers"), reason="needs the extra `large`")


@pytest.mark.parametrize(
    ("system", "documented"),
    [
        ("learned", 0.806),
        ("def-emb-sim", 0.682),
        ("sub", 0.59),
        pytest.param("learned-large", 0.835, marks=NEEDS_EXTRA),
    ],
)
def test_the_sample_scores_no_worse_than_documented(encoded, system, documented):
    (score,) = encoded.evaluate_attributes(SAMPLE, systems=system).scores["mean_f1"].to_pylist()
    assert score >= documented - STANDARD_ERROR_ON_THE_SAMPLE


def test_learned_in_cross_validation(encoded, data):
    from training.learned import cross_validate

    labelled = read_table(data / "attributes" / "validation.txt", kinds.LABELLED_TRIPLES).fields
    features, labels, attributes = examples(encoded._db, Learned(), labelled)
    answers = cross_validate(features, labels, attributes) > 0.5
    assert mean_f1(answers, labels) == pytest.approx(0.796, abs=0.01)


def test_the_shipped_model_on_triples_that_it_was_not_fitted_on(encoded, data):
    generated = read_table(data / "attributes" / "train.txt", kinds.LABELLED_TRIPLES).fields
    figures = encoded.evaluate_attributes(generated.take(list(range(0, len(generated), 8))))
    assert figures.scores["mean_f1"][0].as_py() == pytest.approx(0.789, abs=0.025)
