"""The query encoder: a copy of MiniLM, tuned to send an entry to the vector of its parent.

It also tells the entry's word class. The synsets' vectors come from the usual encoder, so this one
serves any wordnet.
"""

from collections.abc import Sequence

import numpy as np

from lexstore.embeddings.encoder import DIMENSIONS, Vectors, load_encoder
from lexstore.inference import in_blocks, session_of, shipped

MODEL = "ranker-query-encoder.onnx"
# An individual is a noun that names one person, place, body or work.
WORD_CLASSES = ("n", "v", "a", "r", "individual")
MAX_TOKENS = 56
TEXTS_PER_BLOCK = 32
# A parent's score is this much of its cosine, and this much of the logarithm of its children.
COSINE_WEIGHT = 25
CHILDREN_WEIGHT = 0.8


def query_text(term: str, subject: str | None, definition: str | None) -> str:
    return f"{term}{f' ({subject})' if subject else ''}: {definition or ''}"


def encode_queries(texts: Sequence[str]) -> tuple[Vectors, Vectors]:
    """For each text, a unit vector and the probability of each of WORD_CLASSES."""
    encoder, session = load_encoder(), session_of(shipped(MODEL))
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    scores = np.empty((len(texts), len(WORD_CLASSES)), np.float32)

    def fill(block: slice) -> None:
        # The 8-bit model takes its scales from all that it is given at once, so texts go in singly.
        for row in range(len(texts))[block]:
            *ids, end = encoder.token_ids(texts[row])
            given = np.array([[*ids[: MAX_TOKENS - 1], end]], np.int64)
            vectors[row], scores[row] = session.run(None, {"ids": given})

    in_blocks(fill, len(texts), TEXTS_PER_BLOCK)
    odds = np.exp(scores)
    return vectors, odds / odds.sum(axis=1, keepdims=True)
