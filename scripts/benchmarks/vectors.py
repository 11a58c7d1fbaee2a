"""First use beside the ingest alone; vector files, cosines and neighbours beside gensim.

LEXSTORE_BENCH_WORDS=3000000 makes the file as large as Google News, and needs 8 GB of disk.
"""

import os
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from benchmarks.harness import Bench
from benchmarks.inputs import SINGLES, calls
from benchmarks.table import Peer, row
from benchmarks.timing import per_call, python, seconds
from lexstore import Store

WORDS = int(os.environ.get("LEXSTORE_BENCH_WORDS", 200_000))
TEXT_WORDS = 20_000
DIMENSIONS = 300
WORDS_PER_WRITE = 10_000
LOAD = "from gensim.models import KeyedVectors; KeyedVectors.load_word2vec_format({!r}, binary={})"
SPACE = "--embeddings", "made"
SENSE = "punt", "a small boat with a flat bottom"
TRIPLE = "otter", "badger", "swims"
COSINES = """
    with words as (select unnest([word1, word2]) as word from pairs),
    vectors as materialized (from word_vectors('words', 'made'))
    select list_cosine_similarity(one.vector, other.vector)
    from pairs
    left join vectors as one on one.word = word1
    left join vectors as other on other.word = word2
"""


def run(bench: Bench) -> None:
    bench.store.discriminate(*TRIPLE)
    _first_use(bench)
    _ingest(bench, TEXT_WORDS, binary=False)
    store, path = _ingest(bench, WORDS, binary=True)
    _cosines(bench, store, path)
    _neighbours(bench, store, path)
    _other_commands(bench, store)
    for file in (path, store.path):
        file.unlink()


def _first_use(bench: Bench) -> None:
    """Three commands in turn. The encoder has been downloaded already."""
    store = Store(bench.work / "first.duckdb")
    commands = ("ingest", "wordnet"), ("place", *SENSE), ("discriminate", *TRIPLE)
    times = [bench.command(*arguments, store=store)() for arguments in commands]
    ingest = Peer("the ingest alone", times[0])
    row("From no store to a first `place` and `discriminate`", ingest, command=sum(times))
    store.path.unlink()


def _ingest(bench: Bench, count: int, binary: bool) -> tuple[Store, Path]:
    path = _generate(bench.work / "generated.vectors", count, binary)
    store = bench.copy_of_store("vectors")
    row(
        f"Ingest {count:,} vectors, {'binary' if binary else 'text'}",
        Peer("gensim loading them", seconds(python("-c", LOAD.format(str(path), binary)), 1)),
        command=bench.command("ingest", "embeddings", path, "--name", "made", store=store),
        repeat=1,
        memory=True,
    )
    return store, path


def _cosines(bench: Bench, store: Store, path: Path) -> None:
    pairs = _drawn(SINGLES, "word1", "word2")
    query = "select cosine_similarity(?, ?, 'made')"
    row(
        f"A cosine among {WORDS:,} words",
        bench.peer_of_one("gensim", "with_gensim:cosine", pairs, path),
        command=bench.command("cosine", *calls(pairs)[0], *SPACE, store=store),
        python=per_call(partial(store.cosine, embeddings="made"), calls(pairs)),
        sql=per_call(lambda *pair: store.sql(query, pair), calls(pairs)),
    )
    for count in (10_000, 100_000):
        pairs = _drawn(count, "word1", "word2")
        row(
            f"{count:,} cosines",
            bench.peer("gensim", "with_gensim:cosine", pairs, path),
            command=bench.batch("cosine", pairs, *SPACE, store=store),
            python=partial(store.cosine_batch, pairs, embeddings="made"),
            sql=partial(store.sql, COSINES, tables={"pairs": pairs}),
        )


def _neighbours(bench: Bench, store: Store, path: Path) -> None:
    words = _drawn(8, "word")
    row(
        "A word's neighbours",
        bench.peer_of_one("gensim", "with_gensim:neighbours", words, path),
        command=bench.command("neighbours", words[0][0], *SPACE, store=store),
        python=per_call(partial(store.neighbours, embeddings="made"), calls(words)),
        sql=per_call(lambda w: store.sql("from nearest_words(?, 'made', 10)", [w]), calls(words)),
    )


def _other_commands(bench: Bench, store: Store) -> None:
    """A large space should not slow what does not use it."""
    for arguments in ("lookup", "dog"), ("place", *SENSE), ("discriminate", *TRIPLE):
        without = Peer("a store without the space", seconds(bench.command(*arguments)))
        row(
            f"`{arguments[0]}` in that store",
            without,
            command=bench.command(*arguments, store=store),
        )


def _drawn(count: int, *columns: str) -> pa.Table:
    rows = np.random.default_rng(count).integers(WORDS, size=(len(columns), count)).tolist()
    return pa.table([list(map(_word, column)) for column in rows], columns)


def _word(number: int) -> str:
    """Distinct for each row, and in no alphabetical order, as in a real file."""
    return f"w{number * 2654435761 % 2**32:x}"


def _generate(path: Path, count: int, binary: bool) -> Path:
    draw = np.random.default_rng(0)
    with path.open("wb") as file:
        file.write(f"{count} {DIMENSIONS}\n".encode())
        for start in range(0, count, WORDS_PER_WRITE):
            shape = (min(WORDS_PER_WRITE, count - start), DIMENSIONS)
            for number, vector in enumerate(draw.random(shape, np.float32) - 0.5, start):
                numbers = (
                    vector.tobytes() if binary else b"%.5f " * DIMENSIONS % (*vector.tolist(),)
                )
                file.write(b"%s %s\n" % (_word(number).encode(), numbers))
    return path
