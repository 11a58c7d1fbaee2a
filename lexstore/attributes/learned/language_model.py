"""The pretrained language model, which needs the install extra `large`."""

import copy
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from lexstore.attributes.learned.features import Matrix
from lexstore.errors import LexstoreError, missing_extra
from lexstore.hub import cached_file, download_file
from lexstore.progress import Advance, note

REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
REVISION = "31b70e2e869a7173562077fd711b654946d38674"
FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
FOLDER_VARIABLE = "LEXSTORE_LANGUAGE_MODEL"
TEXTS_PER_PASS = 16


class LanguageModel:
    """The model's first layers, with a key-value cache of a prompt that every text continues."""

    def __init__(self, prompt: str, layers: int) -> None:
        if not (find_spec("torch") and find_spec("transformers")):
            raise missing_extra("learned-large", "large")
        import torch
        from transformers import DynamicCache

        self.tokenizer, self.network = _load(layers)
        self._memory = DynamicCache(config=self.network.config)
        with torch.inference_mode():
            tokens = torch.tensor([self.tokenizer(prompt).input_ids])
            # The cache is passed by position, as its keyword varies with transformers' version.
            self.network(tokens, None, None, self._memory)
            self._memory.batch_repeat_interleave(TEXTS_PER_PASS)

    def states(self, texts: Sequence[str], ending: str, advance: Advance | None = None) -> Matrix:
        """The last layer's state after each text and the ending."""
        ending_tokens = self.tokenizer(ending).input_ids
        tokens = [self.tokenizer(text).input_ids + ending_tokens for text in texts]
        by_length = defaultdict(list)
        for row, text in enumerate(tokens):
            by_length[len(text)].append(row)
        states = np.empty((len(texts), self.network.config.hidden_size), np.float32)
        for alike in by_length.values():
            for start in range(0, len(alike), TEXTS_PER_PASS):
                rows = alike[start : start + TEXTS_PER_PASS]
                states[rows] = self._last_states([tokens[row] for row in rows])
                if advance:
                    advance(len(rows))
        return states

    def _last_states(self, texts: list[list[int]]) -> Any:
        import torch

        # Rounding depends on the batch's shape, so every batch is padded to the same size.
        tokens = torch.tensor(texts + texts[:1] * (TEXTS_PER_PASS - len(texts)))
        with torch.inference_mode():
            output = self.network(tokens, None, None, copy.deepcopy(self._memory))
        return output.last_hidden_state[: len(texts), -1].float().numpy()


language_model = cache(LanguageModel)


def _folder() -> str:
    if folder := os.environ.get(FOLDER_VARIABLE):
        return str(Path(folder).expanduser())
    paths = [cached_file(REPOSITORY, REVISION, name) for name in FILES]
    if not all(path.exists() for path in paths):
        note(f"Downloading the language model ({REPOSITORY}, 3.4 GB). This happens once.")
        paths = [download_file(REPOSITORY, REVISION, name) for name in FILES]
    return str(paths[0].parent)


def _load(layers: int) -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        folder = _folder()
        options = {"local_files_only": True}
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **options)
        network = transformers.AutoModel.from_pretrained(
            folder, dtype="bfloat16", num_hidden_layers=layers, **options
        )
    except Exception as error:  # Neither the hub's client nor the loaders have one base class.
        raise LexstoreError(
            f"The language model ({REPOSITORY}) could not be downloaded or loaded "
            f"({type(error).__name__}). Try again with a connection, or set {FOLDER_VARIABLE} to "
            f"a folder that holds its {', '.join(FILES)}. Or use `system='learned'`."
        ) from error
    return tokenizer, network
