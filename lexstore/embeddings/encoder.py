"""The MiniLM sentence encoder, which gives the default space a vector for any word or gloss."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexstore.embeddings.spaces import MINILM
from lexstore.errors import LexstoreError
from lexstore.inference import in_blocks, session_of
from lexstore.progress import note

REPOSITORY, REVISION, DIMENSIONS = MINILM.source, MINILM.checksum, MINILM.dimensions
TOKENIZER_FILE = "tokenizer.json"
MODEL_FILE = "onnx/model_quantized.onnx"
FOLDER_VARIABLE = "LEXSTORE_ENCODER"
MAX_TOKENS = 128
TEXTS_PER_BLOCK = 32

WITHOUT_THE_ENCODER = (
    "These work without it: `place --system duluth4` (or duluth1 to duluth3, first-word, random), "
    "`discriminate --system def`, and def-sim, sim, sub, def-emb-sim and def-emb-sub with "
    "`--embeddings NAME`, for a space from `lexstore ingest embeddings`."
)

Vectors = NDArray[np.float32]


class Encoder:
    """Turns texts into unit vectors. Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        import tokenizers

        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER_FILE))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(MAX_TOKENS)
            self._session = session_of(folder / MODEL_FILE)
        except Exception as error:  # Neither library has a base class for its errors.
            raise LexstoreError(
                f"The MiniLM encoder in {folder} can't be loaded ({error}). The folder must hold "
                f"{TOKENIZER_FILE} and {MODEL_FILE} of {REPOSITORY}; replace them. "
                + WITHOUT_THE_ENCODER
            ) from error
        if self._session.get_outputs()[0].shape[-1] != DIMENSIONS:
            raise LexstoreError(
                f"The model in {folder} is not {REPOSITORY}: its vectors do not have "
                f"{DIMENSIONS} dimensions. Correct or unset {FOLDER_VARIABLE}."
            )

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One row per text. A text's vector does not depend on the others, to the last bit."""
        vectors = np.empty((len(texts), DIMENSIONS), dtype=np.float32)

        def fill(block: slice) -> None:
            means = np.array([self._mean_of_tokens(text) for text in texts[block]])
            vectors[block] = means / np.linalg.norm(means, axis=1, keepdims=True)

        in_blocks(fill, len(texts), TEXTS_PER_BLOCK)
        return vectors

    def _mean_of_tokens(self, text: str) -> Vectors:
        # The int8 model takes its scales from all that it is given at once, so texts go in singly.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: Vectors = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean


def encode(texts: Sequence[str]) -> Vectors:
    """The unit vectors of the texts, one row each, by the encoder that `load_encoder` finds."""
    if len(texts) == 0:
        return np.empty((0, DIMENSIONS), dtype=np.float32)
    return load_encoder().encode(texts)


def load_encoder() -> Encoder:
    """The encoder in the folder that LEXSTORE_ENCODER names, else the hub's, downloaded once."""
    return _encoder_in(os.environ.get(FOLDER_VARIABLE))


@cache
def _encoder_in(folder: str | None) -> Encoder:
    return Encoder(Path(folder).expanduser() if folder else _downloaded_folder())


def _downloaded_folder() -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    # Looking in the hub's cache directly spares every later start the import of its HTTP client.
    repository = "models--" + REPOSITORY.replace("/", "--")
    folder = Path(HF_HUB_CACHE, repository, "snapshots", REVISION)
    missing = [name for name in (TOKENIZER_FILE, MODEL_FILE) if not (folder / name).exists()]
    if missing:
        _download(missing)
    return folder


def _download(names: Sequence[str]) -> None:
    from huggingface_hub import hf_hub_download

    note(f"Downloading the MiniLM encoder ({REPOSITORY}, 24 MB). This happens once.")
    try:
        for name in names:
            hf_hub_download(REPOSITORY, name, revision=REVISION)
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        raise LexstoreError(
            f"The MiniLM encoder ({REPOSITORY}) could not be downloaded from the model hub "
            f"({type(error).__name__}). Try again with a connection, or set {FOLDER_VARIABLE} to "
            f"a folder that holds its {TOKENIZER_FILE} and {MODEL_FILE}. " + WITHOUT_THE_ENCODER
        ) from error
