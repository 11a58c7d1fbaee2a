"""Lookup, search and the hierarchy, beside NLTK and wn on the same WordNet 3.0."""

import gc
import random
from functools import partial
from pkgutil import resolve_name

import pyarrow as pa

from benchmarks.harness import Bench
from benchmarks.inputs import COMMON_NOUNS, NOUNS, calls, drawn
from benchmarks.table import Peer, row
from benchmarks.timing import per_call, python, seconds

PEERS = ("NLTK", "wn")
BATCH = 50_000
WARM_CALLS = 1_000
WARM_UP_CALLS = 100
LOOP = 5_000
WORDS = "select token from gloss_tokens union select lemma from senses"
TOKENS = "with tokens as (select distinct token as word from gloss_tokens) select word from tokens"
INFLECTED = f"{TOKENS} join word_senses('tokens') using (word) where match = 'inflected'"
MISSES = (
    f"{TOKENS} anti join word_senses('tokens') using (word) where regexp_matches(word, '^\\pL')"
)
WARM_CASES = [
    ("lookup", "", WORDS),
    ("lookup", " of an inflected form", INFLECTED),
    ("lookup", " of a miss", MISSES),
    ("base_forms", "", WORDS),
    *((name, "", NOUNS) for name in ("synset", "related", "hypernyms", "ancestors")),
    ("hypernym_paths", "", NOUNS),
]
HYPERNYMS_OF_WORDS = """
import sys, time
from lexstore import Store
path, *words = sys.argv[1:]
start, store = time.perf_counter(), Store(path)
answers = [[store.hypernyms(sense) for sense in store.lookup(word)] for word in words]
print(time.perf_counter() - start, file=sys.stderr)
"""
LOOKUPS_IN_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from lexstore import Store
path, threads, *words = sys.argv[1:]
list(ThreadPoolExecutor(int(threads)).map(Store(path).lookup, words))
"""


def run(bench: Bench) -> None:
    bench.give_wn_the_wordnet()
    _first_lookup(bench)
    for method, kind, source in WARM_CASES:
        _warm(bench, method, kind, source)
    _running_text(bench)
    _threads(bench)
    _batches(bench)
    _search(bench)


def _first_lookup(bench: Bench) -> None:
    dog = pa.table({"word": ["dog"]})
    for name in PEERS:
        peer = Peer(name, bench.peer(name, f"with_{name.lower()}:lookup", dog).process)
        row(f"A first lookup, beside {name}", peer, command=bench.command("lookup", "dog"))


def _warm(bench: Bench, method: str, kind: str, source: str) -> None:
    """No word or synset is asked for twice."""
    values = bench.store.sql(f"select distinct * from ({source}) order by 1")[0].to_pylist()
    asked = pa.table({"word": random.Random(0).sample(values, WARM_CALLS)})
    function = getattr(bench.store, method)
    for (value,) in calls(drawn(bench, source, WARM_UP_CALLS, "word")):
        function(value)
    # The first miss that is not all letters loads the list of unusual ids.
    bench.store.lookup("isn't")
    task = "inflected" if source == INFLECTED else method
    peers = [_warm_peer(name, task, asked) for name in PEERS]
    # Loading leaves a collection due, which would take longer than all the timed calls.
    gc.collect()
    row(f"`{method}`{kind}, once warm", *peers, python=per_call(function, calls(asked)))


def _running_text(bench: Bench) -> None:
    """The words of WordNet's example sentences, as written, in the order of their first use."""
    store = bench.store
    examples = store.sql("select example from examples order by hash(example)")[0].to_pylist()
    tokens = (token.strip(".,;:!?()`'") for example in examples for token in example.split())
    words = list(dict.fromkeys(filter(None, tokens)))[:LOOP]
    asked = pa.table({"word": words})
    loop = python("-c", HYPERNYMS_OF_WORDS, store.path, *words)
    loop()
    row(
        f"The hypernyms of each sense of {LOOP:,} words, in a new process's loop, with the warm-up",
        *(bench.peer(name, f"with_{name.lower()}:hypernyms_of_senses", asked) for name in PEERS),
        python=float(loop.notes.split()[-1]),
    )


def _threads(bench: Bench) -> None:
    words = drawn(bench, WORDS, 200, "word")[0].to_pylist()
    for threads in (1, 8):
        process = python("-c", LOOKUPS_IN_THREADS, bench.store.path, threads, *words)
        row(f"200 lookups, threads: {threads}", Peer(""), command=process, repeat=1, memory=True)


def _batches(bench: Bench) -> None:
    store, words = bench.store, drawn(bench, WORDS, BATCH, "word")
    row(
        f"Look up {BATCH:,} words",
        *(bench.peer(name, f"with_{name.lower()}:lookup", words) for name in PEERS),
        command=bench.batch("lookup", words),
        python=partial(store.lookup_batch, words),
        sql=partial(store.sql, "from lookup_words('words')", tables={"words": words}),
    )
    ids = drawn(bench, NOUNS, BATCH, "word")
    query = """
        select word, name, definition
        from {} join hypernym_closure on synset_id = word join synsets on id = ancestor_id
    """
    row(
        f"The ancestors of {BATCH:,} synsets, in a join",
        bench.peer("NLTK", "with_nltk:ancestors", ids),
        command=bench.command("sql", query.format(f"'{bench.file(ids)}'"), "--format", "csv"),
        sql=partial(store.sql, query.format("ids"), tables={"ids": ids}),
    )


def _search(bench: Bench) -> None:
    store, texts = bench.store, drawn(bench, COMMON_NOUNS, 6, "text")
    row(
        "Search the definitions",
        bench.peer_of_one("NLTK", "with_nltk:search", texts),
        command=bench.command("search", texts[0][0]),
        python=per_call(store.search, calls(texts)),
        sql=per_call(lambda text: store.sql("from search_definitions(?)", [text]), calls(texts)),
    )


def _warm_peer(name: str, task: str, rows: pa.Table) -> Peer:
    """A row's seconds in this process, since NLTK takes seconds to start."""
    from nltk.corpus import wordnet

    answer = resolve_name(f"benchmarks.peers.with_{name.lower()}:{task}")()
    answer(calls(rows)[:1])
    # NLTK keeps each synset that it has read, and no case may gain from an earlier one.
    wordnet._synset_offset_cache.clear()
    gc.collect()
    return Peer(name, loaded=seconds(partial(answer, calls(rows)[1:]), 1) / (len(rows) - 1))
