"""Scoring options: a network fitted to WordNet, then corrections fitted to labelled senses."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.inference import in_blocks, session_of, shipped
from lexstore.placement.ranker.options import Column, Numbers, Options, options_from

NETWORK, CORRECTION = "ranker-network.onnx", "ranker-correction.onnx"
SHORTLIST = 30
OPTIONS_PER_BLOCK = 1024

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


def shipped_scores(evidence: pa.Table) -> tuple[Options, Numbers]:
    """The best options and their scores, before any training by the user."""
    options, scores = shortlisted(options_from(evidence), shipped(NETWORK))
    return options, corrected(options, scores, shipped(CORRECTION))


def shortlisted(options: Options, network: bytes | Path) -> tuple[Options, Numbers]:
    """The options that the network thinks best, and their scores."""
    scores = _predict(network, lambda block: squashed(options.features[block]), len(options))
    kept = options.ranks(scores) < SHORTLIST
    kept |= options["precedent"] > 0
    return options.where(kept), scores[kept]


def corrected(options: Options, scores: Numbers, correction: bytes | Path) -> Numbers:
    """A correction gives the factor by which each option's odds should change."""

    def features(block: slice) -> Numbers:
        return correction_features(options.where(block), scores[block])

    return scores + np.log(_predict(correction, features, len(options)))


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


def _predict(
    model: bytes | Path, features: Callable[[slice], Column | Numbers], rows: int
) -> Numbers:
    """Features are made a block at a time, which stays in the processor's cache."""
    session = session_of(model)

    def predict(block: slice) -> Numbers:
        # In double precision, the order of a sum can't show in an answer.
        given = np.ascontiguousarray(features(block), np.float64)
        return np.ravel(session.run(None, {"X": given})[0])

    return np.concatenate(in_blocks(predict, rows, OPTIONS_PER_BLOCK)) if rows else np.empty(0)
