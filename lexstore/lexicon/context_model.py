"""The model that scores a word's senses in a passage. scripts/training/context.py fits it."""

import zlib
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexstore.embeddings.encoder import DIMENSIONS, Vectors
from lexstore.inference import FeatureList, shipped
from lexstore.ingest.wordnets.wndb_codes import CATEGORIES
from lexstore.lexicon.occurrences import Occurrence
from lexstore.lexicon.sense_choice import SENSE_NUMBER_WEIGHT, WordSenses, unit

FEATURES = FeatureList(
    "context",
    {
        "tag_count": "the logarithm of the sense's tag count",
        "is_untagged": "that count is 0",
        "lemma_count": "the logarithm of the count of all its lemma's senses",
        "is_typed": "its lemma is what was typed",
        "is_written": "its lemma is what the passage has",
        "is_inflected": "the passage has an inflection of its lemma",
        "lacks_capital": "its lemma has a capital, and the passage's word has none",
        "shares_capital": "both have one, and the word does not start the passage",
        "alone_cosine": "of the synset with the word on its own",
        "word_cosine": "of the synset with the word in the passage",
        "passage_cosine": "of the synset with the passage",
        "linked_cosine": "of the synsets that it is linked to with the passage",
        "network": "the network's score for the synset in the passage",
        "has_uses": "the training sentences had the synset",
        "uses": "the logarithm of how often",
        "use_cosine": "of its mean use there with this one",
        "weighted_use_cosine": "the product of the last two",
    },
)

# Every token's vector contains much of the whole passage's. This is how much of the passage's
# vector is subtracted from each row of `passage_parts`.
PASSAGE_SHARES = np.array([[0.7], [0], [1], [1]], np.float32)

Arrays = Mapping[str, NDArray[Any]]


class ContextModel:
    """`network` has two halves, for passages and for synsets, whose outputs are multiplied.

    `uses` has, for each synset, the mean vector of its occurrences in the training sentences,
    reduced to one sign bit per dimension.
    """

    def __init__(self, network: Arrays, uses: Arrays) -> None:
        self.network = {name: weights.astype(np.float32) for name, weights in network.items()}
        self.signs, self.counts = uses["signs"], uses["counts"]
        self.row_of = {key: row for row, key in enumerate(uses["keys"].tolist())}

    def read(self, parts: Vectors) -> tuple[Vectors, Vectors]:
        """The network's output for a word in a passage, and the vector of that use."""
        layers = self.network
        inputs = (passage_inputs(parts) - layers["mean"]) / layers["scale"]
        hidden = np.maximum(inputs @ layers["hidden"] + layers["hidden_bias"], 0)
        use = inputs[: len(layers["use"])] @ layers["use"]
        return hidden @ layers["output"] + layers["output_bias"], unit(use)


@cache
def shipped_model() -> ContextModel:
    return ContextModel(np.load(shipped("context-network.npz")), np.load(shipped("sense-uses.npz")))


class SenseScorer:
    """Scores one word's senses in any passage. `linked` has a vector for each one's neighbours."""

    def __init__(self, model: ContextModel, word: WordSenses, linked: Vectors) -> None:
        self.model, self.word, self.linked = model, word, linked
        self.outputs = synset_inputs(word, linked) @ model.network["synset"]
        rows = np.array([model.row_of.get(use_key(s.definition), -1) for s in word.senses])
        signs = np.unpackbits(model.signs[rows], axis=1).astype(np.float32) * 2 - 1
        self.mean_uses = signs * (rows >= 0)[:, None] / np.sqrt(signs.shape[1], dtype=np.float32)
        self.uses = np.log1p(model.counts[rows] * (rows >= 0), dtype=np.float32)
        self.counts, self.lemma_counts = _tag_counts(word)

    def features(self, occurrence: Occurrence, parts: Vectors) -> dict[str, ArrayLike]:
        senses, vectors = self.word.senses, self.word.sense_vectors
        output, use = self.model.read(parts)
        written = occurrence.written
        capitals = np.array([sense.lemma != sense.base for sense in senses])
        use_cosines = self.mean_uses @ use
        return {
            "tag_count": np.log(self.counts + 0.5),
            "is_untagged": self.counts == 0,
            "lemma_count": np.log1p(self.lemma_counts),
            "is_typed": [sense.base == self.word.text for sense in senses],
            "is_written": [sense.base == written.lower() for sense in senses],
            "is_inflected": [(sense.base, sense.pos) in occurrence.inflects for sense in senses],
            "lacks_capital": capitals & written.islower(),
            "shares_capital": capitals & (not written.islower() and not occurrence.is_first),
            "alone_cosine": vectors @ self.word.word_vector,
            "word_cosine": vectors @ parts[0],
            "passage_cosine": vectors @ parts[1],
            "linked_cosine": self.linked @ parts[1],
            "network": self.outputs @ output,
            "has_uses": self.uses > 0,
            "uses": self.uses,
            "use_cosine": use_cosines,
            "weighted_use_cosine": self.uses * use_cosines,
        }

    def scores(self, occurrence: Occurrence, parts: Vectors) -> Vectors:
        matrix = FEATURES.matrix(self.features(occurrence, parts))
        # A word that was missing from its context has weights of its own, in a second column.
        fitted = _weights().run(None, {"X": matrix})[0][:, int(occurrence.was_missing)]
        # Senses are numbered by their counts, so the numbers add something only where those are 0.
        numbers = np.log([sense.number for sense in self.word.senses]) * (self.lemma_counts == 0)
        scores: Vectors = fitted + SENSE_NUMBER_WEIGHT * numbers
        return scores


def passage_parts(occurrence: Occurrence, tokens: Vectors, spans: list[tuple[int, int]]) -> Vectors:
    """Unit vectors for the word, the whole passage, and the tokens before and after the word."""
    starts, ends = np.array(spans).T
    overlaps = [(starts < end) & (ends > start) for start, end in occurrence.spans]
    # If the encoder truncated the passage before the word, all tokens stand in for the word.
    own = np.flatnonzero(np.any(overlaps, axis=0)).tolist() or list(range(1, len(tokens) - 1))
    around = tokens[[min(own, default=1) - 1, max(own, default=0) + 1]]
    parts = np.stack([tokens[own or [0]].mean(axis=0), tokens.mean(axis=0), *around])
    scaled: Vectors = parts / np.linalg.norm(parts, axis=1, keepdims=True)
    return scaled


def passage_inputs(parts: Vectors) -> Vectors:
    inputs: Vectors = (parts - PASSAGE_SHARES * parts[1]).ravel()
    return inputs


def synset_inputs(word: WordSenses, linked: Vectors) -> Vectors:
    inputs = np.zeros((len(linked), 2 * DIMENSIONS + len(CATEGORIES)), np.float32)
    inputs[:, :DIMENSIONS], inputs[:, DIMENSIONS : 2 * DIMENSIONS] = word.sense_vectors, linked
    for row, sense in enumerate(word.senses):
        if sense.category in CATEGORIES:
            inputs[row, 2 * DIMENSIONS + CATEGORIES.index(sense.category)] = 1
    return inputs


def use_key(definition: str) -> int:
    """A synset's key in `uses`. Definitions, unlike ids, are stable across WordNet versions."""
    return zlib.crc32(definition.encode())


def _tag_counts(word: WordSenses) -> tuple[Vectors, Vectors]:
    """Each sense's count and its lemma's. An accepted sense was never counted: it gets the mean."""
    totals: Counter[tuple[str, str]] = Counter()
    for sense in word.senses:
        totals[sense.base, sense.pos] += sense.tag_count
    mean = totals.total() / len(word.senses)
    counts = [mean if sense.is_accepted else sense.tag_count for sense in word.senses]
    return np.array(counts), np.array([totals[sense.base, sense.pos] for sense in word.senses])


@cache
def _weights() -> Any:
    return FEATURES.load(shipped("context.onnx"))
