"""How likely people are to name an attribute when they are asked to describe a concept.

The model is a logistic regression, which scripts/training/contrast.py fits.
"""

from lexstore.attributes.learned import features
from lexstore.attributes.learned.classifier import Matrix
from lexstore.attributes.learned.evidence import Evidence
from lexstore.inference import FeatureList, shipped

FEATURES = FeatureList(
    "contrast",
    {
        **features.FEATURES.descriptions,
        "is_stated": "The wordnet has it in the concept's definition, or as an ancestor or a part",
    },
)


def prominence(evidence: Evidence) -> Matrix:
    session = FEATURES.load(shipped("contrast.onnx"))
    probabilities: Matrix = session.run(["probabilities"], {"X": FEATURES.matrix(evidence)})[0]
    return probabilities[:, 1]
