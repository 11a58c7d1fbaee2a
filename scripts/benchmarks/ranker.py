"""The ranker beside a floor: MiniLM in float32, encoding the definitions and doing nothing else.

The aim is a third of the floor's speed or better. A cold process stands beside NLTK's first lookup.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from benchmarks.harness import Bench, seconds
from benchmarks.inputs import as_file, made_up_senses
from lexstore.lexicon.encoder import MAX_TOKENS, REPOSITORY, REVISION, TOKENIZER_FILE

SENSE = ("punt", "a small boat with a flat bottom that is pushed along with a pole")
FLOOR = "encoding the definitions in float32"
TEXTS_PER_BATCH = 32


def float32_encoder() -> Callable[[list[str]], None]:
    """As sentence-transformers does it: sorted by length, in padded batches, on every core."""
    download = partial(hf_hub_download, REPOSITORY, revision=REVISION)
    session = onnxruntime.InferenceSession(download("onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(download(TOKENIZER_FILE))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(MAX_TOKENS)

    def encode(texts: list[str]) -> None:
        texts = sorted(texts, key=len)
        for start in range(0, len(texts), TEXTS_PER_BATCH):
            batch = tokenizer.encode_batch(texts[start : start + TEXTS_PER_BATCH])
            ids = np.array([text.ids for text in batch])
            mask = np.array([text.attention_mask for text in batch])
            session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})

    return encode


def run(bench: Bench) -> None:
    bench.store.place(*SENSE)
    store, encode = bench.copy_of_store("ranker"), float32_encoder()
    for count in (500, 5000):
        senses = made_up_senses(bench, count)
        work = f"`ranker`, {count:,} senses"
        floor = seconds(partial(encode, senses["definition"].to_pylist()))
        bench.compare(work, "Python", partial(store.place_batch, senses), FLOOR, floor)
        options = ["--file", as_file(bench, senses), "--format", "csv"]
        bench.compare(work, "command", bench.command("place", *options, store=store), FLOOR, floor)

    work, nltk = "`ranker`, one sense", ("NLTK's first lookup", bench.nltk_first_lookup)
    bench.compare(work, "Python", partial(store.place, *SENSE), *nltk)
    bench.compare(work, "command", bench.command("place", *SENSE, store=store), *nltk)
