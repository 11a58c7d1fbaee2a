"""Scoring options: a network fitted to WordNet, then corrections fitted to labelled senses."""

from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.inference import session_of
from lexstore.placement.ranker.options import Column, Numbers, Options, options_from

SHIPPED = files("lexstore.placement.ranker") / "shipped"
SHORTLIST = 30
OPTIONS_PER_BLOCK = 2048

# The choice to merge is corrected by meaning alone, so that it cannot learn a dictionary's style.
KNOWN_SENSE_FEATURES = (
    "definition_cosine",
    "definition_cosine_gap",
    "vote",
    "bare_gain",
    "term_cosine",
    "term_agreement",
    "gloss_overlap_gap",
)
NEW_WORD_FEATURES = (
    "definition_cosine",
    "definition_cosine_gap",
    "term_cosine",
    "term_agreement",
    "gloss_overlap",
    "sibling_votes",
    "mentions",
)
# A feature that is scaled up is held back less by the fit's penalty.
KNOWN_SENSE_SCALE = 14
NEW_WORD_SCALE = 10
INTERCEPT_SCALE = 10
PRECEDENT_SCALE = 10


class Scorer:
    """One ONNX regressor. Safe to share between threads."""

    def __init__(self, onnx: bytes) -> None:
        self._session = session_of(onnx)

    def __call__(self, features: Column | Numbers) -> Numbers:
        # In double precision, the order of a sum can't show in an answer.
        scores = np.empty(len(features))
        for start in range(0, len(features), OPTIONS_PER_BLOCK):
            block = slice(start, start + OPTIONS_PER_BLOCK)
            given = np.ascontiguousarray(features[block], np.float64)
            scores[block] = self._session.run(None, {"X": given})[0].ravel()
        return scores


@cache
def _shipped(name: str) -> Scorer:
    return Scorer((SHIPPED / f"{name}.onnx").read_bytes())


def shipped_scores(evidence: pa.Table) -> tuple[Options, Numbers]:
    """The best options and their scores, before any training by the user."""
    options, scores = shortlisted(options_from(evidence), _shipped("network"))
    return options, corrected(options, scores, _shipped("correction"))


def shortlisted(options: Options, network: Scorer) -> tuple[Options, Numbers]:
    """The options that the network thinks best, and their scores."""
    scores = network(squashed(options.features))
    kept = options.ranks(scores) < SHORTLIST
    kept |= options["precedent"] > 0
    return options.where(kept), scores[kept]


def corrected(options: Options, scores: Numbers, correction: Scorer) -> Numbers:
    """A correction gives the factor by which each option's odds should change."""
    return scores + np.log(correction(correction_features(options, scores)))


def squashed(features: Column) -> Column:
    """The features on a scale where shares, and counts in the hundreds, can be weighed alike."""
    signed: Column = np.copysign(np.log1p(3 * np.abs(features)), features)
    return signed


def correction_features(options: Options, scores: Numbers) -> NDArray[np.float64]:
    """Three blocks of columns, of which an option fills one: attach, known sense or new word."""
    features = squashed(options.features)

    def named(names: tuple[str, ...]) -> Column:
        return features[:, [options.names.index(name) for name in names]]

    precedents = PRECEDENT_SCALE * named(("precedent", "precedent_votes"))
    shared = np.column_stack([np.full(len(options), INTERCEPT_SCALE), scores, precedents])
    merges = options.is_merge & (options["has_definition"] > 0)
    blocks = [
        # Labelled verbs are few, and what is true of nouns does them harm.
        (~options.is_merge, features * options.is_noun[:, None]),
        (merges & (options["known"] > 0), KNOWN_SENSE_SCALE * named(KNOWN_SENSE_FEATURES)),
        (merges & (options["known"] == 0), NEW_WORD_SCALE * named(NEW_WORD_FEATURES)),
    ]
    return np.hstack([rows[:, None] * columns for rows, own in blocks for columns in (shared, own)])
