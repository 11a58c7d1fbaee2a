"""Scoring options: trees that learned from WordNet, then corrections that learned from labels."""

from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.placement.ranker.options import Column, Numbers, Options, options_from

SHIPPED = files("lexstore.placement.ranker") / "shipped"
SHORTLIST = 30
# The trees start from this score, at which an item's hundred options are about as likely as none.
STARTING_SCORE = -4

# The choice to merge is corrected by meaning alone, so that it cannot learn a dictionary's style.
MERGE_FEATURES = (
    "definition_cosine",
    "definition_family_cosine",
    "definition_cosine_gap",
    "definition_cosine_gap_among_known",
    "blend_cosine",
    "bare_gain",
    "gloss_overlap",
    "sibling_votes",
    "category_votes",
    "known",
    "known_senses",
    "mentions",
    "term_agreement",
)
# A feature that is scaled up is held back less by the fit's penalty.
MERGE_SCALE = 4
INTERCEPT_SCALE = 5
PRECEDENT_SCALE = 10


class Scorer:
    """One ONNX regressor. Safe to share between threads."""

    def __init__(self, onnx: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # More threads would split the trees for few rows and the rows for many, and sum otherwise.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])

    def __call__(self, features: Column | Numbers) -> Numbers:
        if not len(features):
            return np.empty(0)
        (scores,) = self._session.run(None, {"X": np.ascontiguousarray(features)})
        return np.asarray(scores, np.float64).ravel()


@cache
def _shipped(name: str) -> Scorer:
    return Scorer((SHIPPED / f"{name}.onnx").read_bytes())


def shipped_scores(evidence: pa.Table) -> tuple[Options, Numbers]:
    """The best options and their scores, before any training by the user."""
    options, scores = shortlisted(options_from(evidence), _shipped("trees"))
    return options, corrected(options, scores, _shipped("correction"))


def shortlisted(options: Options, trees: Scorer) -> tuple[Options, Numbers]:
    """The options that the trees think best, and their scores."""
    scores = STARTING_SCORE + trees(options.features)
    kept = options.ranks(scores) < SHORTLIST
    kept |= options["precedent"] > 0
    return options.where(kept), scores[kept]


def corrected(options: Options, scores: Numbers, correction: Scorer) -> Numbers:
    """A correction gives the factor by which each option's odds should change."""
    return scores + np.log(correction(correction_features(options, scores)))


def correction_features(options: Options, scores: Numbers) -> NDArray[np.float64]:
    """Three blocks of columns, of which an option fills one: attach, known sense or new word."""
    squashed = np.sign(options.features) * np.log1p(3 * np.abs(options.features))
    precedents = [PRECEDENT_SCALE * options[name] for name in ("precedent", "precedent_votes")]
    shared = np.column_stack([np.full(len(options), INTERCEPT_SCALE), scores / 3, *precedents])
    meaning = MERGE_SCALE * squashed[:, [options.names.index(name) for name in MERGE_FEATURES]]
    merges = options.is_merge & (options["has_definition"] > 0)
    is_known = options["known"] > 0
    blocks = [
        (~options.is_merge, squashed),
        (merges & is_known, meaning),
        (merges & ~is_known, meaning),
    ]
    return np.hstack([rows[:, None] * columns for rows, own in blocks for columns in (shared, own)])
