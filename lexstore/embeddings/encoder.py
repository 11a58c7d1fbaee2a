"""The MiniLM sentence encoder, which gives the default space a vector for any word or gloss."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexstore.embeddings.spaces import MINILM
from lexstore.errors import LexstoreError
from lexstore.hub import cached_file, download_file
from lexstore.inference import checksum, in_blocks, session_of
from lexstore.progress import note

REPOSITORY, REVISION, DIMENSIONS = MINILM.source, MINILM.checksum, MINILM.dimensions
TOKENIZER_FILE, MODEL_FILE = "tokenizer.json", "onnx/model_quantized.onnx"
CHECKSUMS = {TOKENIZER_FILE: "da0e79933b9e", MODEL_FILE: "afdb6f1a0e45"}
FOLDER_VARIABLE = "LEXSTORE_ENCODER"
MAX_TOKENS = 128
TEXTS_PER_BLOCK = 32

REMEDY = (
    f"Set {FOLDER_VARIABLE} to a folder that holds {TOKENIZER_FILE} and {MODEL_FILE} of "
    f"{REPOSITORY}, revision {REVISION[:7]}, or unset it to download them. The Duluth systems, the "
    "placement baselines, `system='def'` and any ingested space work without the encoder."
)

Vectors = NDArray[np.float32]


class Encoder:
    """The tokenizer and the model. Safe to share between threads."""

    def __init__(self, folder: str | None) -> None:
        import tokenizers

        self._tokenizer = tokenizers.Tokenizer.from_file(str(_checked(folder, TOKENIZER_FILE)))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._session = session_of(_checked(folder, MODEL_FILE))

    def token_ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)

    def tokens(self, text: str) -> tuple[Vectors, list[tuple[int, int]]]:
        """Each token's vector within the text, and where the token starts and ends in the text."""
        # The int8 model computes its quantization scales over the whole batch, so texts are encoded
        # one at a time to keep them from affecting each other.
        encoding = self._tokenizer.encode(text)
        ids = np.array([encoding.ids], dtype=np.int64)
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, {"input_ids": ids, **masks})[0][0], encoding.offsets


_cached_encoder = cache(Encoder)


def load_encoder() -> Encoder:
    """The encoder in the folder that LEXSTORE_ENCODER names, else the hub's, downloaded once."""
    return _cached_encoder(os.environ.get(FOLDER_VARIABLE))


def encode(texts: Sequence[str]) -> Vectors:
    """A unit vector for each text. It is bit for bit the same whatever the other texts are."""
    if len(texts) == 0:
        return np.empty((0, DIMENSIONS), dtype=np.float32)
    encoder = load_encoder()

    def unit_means(block: slice) -> Vectors:
        means = np.array([encoder.tokens(text)[0].mean(axis=0) for text in texts[block]])
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True))

    return np.concatenate(in_blocks(unit_means, len(texts), TEXTS_PER_BLOCK))


def _checked(folder: str | None, name: str) -> Path:
    """The file's path, if its checksum is right: another model's vectors would not match ours."""
    path = Path(folder, name).expanduser() if folder else _downloaded(name)
    try:
        content = path.read_bytes()
    except OSError as error:
        raise LexstoreError(f"The MiniLM encoder cannot be read ({error}). {REMEDY}") from error
    if checksum(content) != CHECKSUMS[name]:
        raise LexstoreError(
            f"{path} is damaged, or is not from the MiniLM encoder that made lexstore's vectors. "
            f"Replace the file. {REMEDY}"
        )
    return path


def _downloaded(name: str) -> Path:
    if (path := cached_file(REPOSITORY, REVISION, name)).exists():
        return path
    note(f"Downloading {name} of the MiniLM encoder (24 MB in all). This happens once.")
    try:
        return download_file(REPOSITORY, REVISION, name)
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        raise LexstoreError(
            f"The MiniLM encoder could not be downloaded ({type(error).__name__}). Try again with "
            f"a connection. {REMEDY}"
        ) from error
