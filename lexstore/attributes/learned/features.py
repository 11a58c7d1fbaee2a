"""The features of `learned`. Each describes one concept and one attribute."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexstore.inference import FeatureList

Matrix = NDArray[np.float32]

FEATURES_BY_KIND = {
    "wordnet": {
        "own": "Strength of the attribute's best mention in the concept's lemmas or definition",
        "example": "The same in the concept's examples",
        "ancestor": "The same in its ancestors, less for each hypernym link",
        "part": "The same in its parts and substances, inherited ones too",
        "hyponym": "Root of the share of its hyponyms that mention the attribute",
        "reverse": "Strength of the concept's best mention in the attribute's gloss",
    },
    "counts": {
        "attribute_count": "Log of the number of synsets that mention the attribute",
        "joint_count": "Log of the number that mention both words",
        "association": "Smoothed pointwise mutual information of the two words over the synsets",
    },
    "usage": {
        "usage_nearest": "The concept's mean cosine with the 5 nearest synsets that mention it",
        "usage_density": "A soft maximum of its cosines with all synsets that mention it",
        "usage_mean": "The mean of those cosines",
    },
    "vectors": {
        "word_word": "Cosine of the concept's word with the attribute's word",
        "word_gloss": "Cosine of the concept's word with the attribute's glosses",
        "gloss_word": "Cosine of the concept's glosses with the attribute's word",
        "gloss_gloss": "Cosine of the concept's glosses with the attribute's glosses",
    },
    "predictions": {
        "noun_distance": "Hypernym links, at most 2, to the noun whose predictions serve, else 3",
        "level_as_typed": "The highest level at which the attribute's own spelling is predicted",
        "level_highest": "The highest level at which any of its forms is",
        "level_is": "The level of its likeliest form after 'NOUN is'",
        "level_has": "The same after 'NOUN has'",
        "level_can": "The same after 'NOUN can'",
        "level_suggests": "The same after 'NOUN:'",
        "usual_is": "Its mean level over all nouns after 'NOUN is'",
        "usual_has": "The same after 'NOUN has'",
        "usual_can": "The same after 'NOUN can'",
        "usual_suggests": "The same after 'NOUN:'",
    },
}
FEATURES = FeatureList(
    "learned", {name: text for kind in FEATURES_BY_KIND.values() for name, text in kind.items()}
)


def matrix(features: FeatureList, evidence: Sequence[Mapping[str, Any]]) -> Matrix:
    """A row of these features for each pair's evidence."""
    return np.array(list(map(itemgetter(*features.names), evidence)), np.float32)
