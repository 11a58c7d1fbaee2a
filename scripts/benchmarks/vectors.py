"""Ingesting vector files, cosines and neighbours, beside gensim.

LEXSTORE_BENCH_WORDS=3000000 makes the file as large as Google News, and needs 8 GB of disk.
"""

import os
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from benchmarks.harness import Bench, Process, seconds
from lexstore import Store

WORDS = int(os.environ.get("LEXSTORE_BENCH_WORDS", 500_000))
TEXT_WORDS = 50_000
DIMENSIONS = 300
WORDS_PER_WRITE = 10_000
PAIRS = 10_000


def run(bench: Bench) -> None:
    _ingest(bench, TEXT_WORDS, binary=False)[1].unlink()
    store, path = _ingest(bench, WORDS, binary=True)
    _questions(bench, store, path)
    store.close()
    for file in (path, store.path):
        file.unlink()


def _ingest(bench: Bench, count: int, binary: bool) -> tuple[Store, Path]:
    path = _generate(bench.work / "generated.vectors", count, binary)
    store = bench.copy_of_store("vectors")
    ours = bench.command("ingest", "embeddings", path, "--name", "made", store=store)
    work = f"Ingest {count:,} vectors of {DIMENSIONS}, {'binary' if binary else 'text'}"
    bench.compare(work, "command", ours, "gensim loading them", _gensim(bench, path, binary), 1)
    return store, path


def _questions(bench: Bench, store: Store, path: Path) -> None:
    from gensim.models import KeyedVectors

    first, second = _word(7), _word(WORDS - 7)
    command = partial(bench.command, store=store)
    cosine, neighbours = f"Cosine among {WORDS:,} words", f"Neighbours among {WORDS:,} words"
    peer = seconds(_gensim(bench, path, True, f".similarity({first!r}, {second!r})"))
    ours = command("cosine", first, second, "--embeddings", "made")
    bench.compare(cosine, "command", ours, "gensim script", peer)
    in_sql = partial(store.sql, "select cosine_similarity(?, ?, 'made')", [first, second])
    bench.compare(cosine, "SQL", in_sql, "gensim script", peer)
    peer = seconds(_gensim(bench, path, True, f".most_similar({first!r})"))
    ours = command("neighbours", first, "--embeddings", "made")
    bench.compare(neighbours, "command", ours, "gensim script", peer)

    loaded, name = KeyedVectors.load_word2vec_format(path, binary=True), "gensim, already loaded"
    loaded.fill_norms()
    in_python = partial(store.neighbours, first, embeddings="made")
    bench.compare(neighbours, "Python", in_python, name, partial(loaded.most_similar, first))
    rows = np.random.default_rng(0).integers(min(WORDS, 100_000), size=(2, PAIRS)).tolist()
    ones, others = ([_word(row) for row in side] for side in rows)
    bench.compare(
        f"Cosines of {PAIRS:,} pairs",
        "Python",
        partial(store.cosine_batch, pa.table({"word1": ones, "word2": others}), embeddings="made"),
        name,
        lambda: list(map(loaded.similarity, ones, others)),
    )


def _gensim(bench: Bench, path: Path, binary: bool, then: str = "") -> Process:
    load = f"KeyedVectors.load_word2vec_format({str(path)!r}, binary={binary})"
    return bench.python("-c", f"from gensim.models import KeyedVectors; {load}{then}")


def _word(row: int) -> str:
    """Distinct for each row, and in no alphabetical order, as in a real file."""
    return f"w{row * 2654435761 % 2**32:x}"


def _generate(path: Path, count: int, binary: bool) -> Path:
    draw = np.random.default_rng(0)
    with path.open("wb") as file:
        file.write(f"{count} {DIMENSIONS}\n".encode())
        for start in range(0, count, WORDS_PER_WRITE):
            shape = (min(WORDS_PER_WRITE, count - start), DIMENSIONS)
            for row, vector in enumerate(draw.random(shape, np.float32) - 0.5, start):
                numbers = (
                    vector.tobytes() if binary else b"%.5f " * DIMENSIONS % (*vector.tolist(),)
                )
                file.write(b"%s %s\n" % (_word(row).encode(), numbers))
    return path
