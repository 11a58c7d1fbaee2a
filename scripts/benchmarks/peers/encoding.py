"""MiniLM in float32, encoding the definitions and doing nothing else."""

from functools import partial

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from benchmarks.peers import Rows, Task

TEXTS_PER_BATCH = 32


def encode(repository: str, revision: str) -> Task:
    """As sentence-transformers does it: sorted by length, in padded batches, on every core."""
    download = partial(hf_hub_download, repository, revision=revision)
    session = onnxruntime.InferenceSession(download("onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(download("tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(128)

    def answer(rows: Rows) -> list[str]:
        texts = sorted((definition for *_, definition in rows), key=len)
        for start in range(0, len(texts), TEXTS_PER_BATCH):
            batch = tokenizer.encode_batch(texts[start : start + TEXTS_PER_BATCH])
            ids = np.array([text.ids for text in batch])
            mask = np.array([text.attention_mask for text in batch])
            session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})
        return texts

    return answer
