"""Lookup, search and the hierarchy, beside NLTK and wn on the same WordNet 3.0."""

from functools import partial

import pyarrow as pa

from benchmarks.harness import Bench
from benchmarks.inputs import COMMON_NOUNS, NOUNS, SINGLES, calls, drawn
from benchmarks.table import Peer, row
from benchmarks.timing import per_call

SIZES = (10_000, 100_000)
WORDS = "select token from gloss_tokens union select lemma from senses"
LINKS = {
    "hypernyms": ("", "hypernyms on synset_id = word join synsets on id = parent_id"),
    "ancestors": (
        "--closure",
        "hypernym_closure on synset_id = word join synsets on id = ancestor_id",
    ),
}


def run(bench: Bench) -> None:
    bench.give_wn_the_wordnet()
    _lookups(bench)
    for method in LINKS:
        _links(bench, method)
    _search(bench)


def _lookups(bench: Bench) -> None:
    store, words = bench.store, drawn(bench, WORDS, SINGLES, "word")
    words = pa.concat_tables([pa.table({"word": ["dog"]}), words])
    row(
        "Look up a word",
        *_peers(bench, "lookup", words),
        command=bench.command("lookup", "dog"),
        python=per_call(store.lookup, calls(words)),
        sql=per_call(lambda word: store.sql("from lookup(?)", [word]), calls(words)),
    )
    for count in SIZES:
        words = drawn(bench, WORDS, count, "word")
        peers = _peers(bench, "lookup", words)
        row(
            f"Look up {count:,} words",
            *peers,
            command=bench.batch("lookup", words),
            python=partial(store.lookup_batch, words),
            sql=partial(store.sql, "from lookup_words('words')", tables={"words": words}),
        )
        row("The same in a loop", *peers, python=count * per_call(store.lookup, calls(words)))
        store.close()


def _links(bench: Bench, method: str) -> None:
    """No command takes a file of synsets, so a batch is a query or a loop."""
    store, (flag, join) = bench.store, LINKS[method]
    ask, query = getattr(store, method), f"select word, name, definition from {{}} join {join}"
    ids = drawn(bench, NOUNS, SINGLES, "word")
    relations = ("hypernym", "instance_hypernym", *flag.split())
    one = query.format("(select ? as word)")
    row(
        f"The {method} of a synset",
        *_peers(bench, method, ids),
        command=bench.command("related", ids[0][0], *relations),
        python=per_call(ask, calls(ids)),
        sql=per_call(lambda id: store.sql(one, [id]), calls(ids)),
    )
    for count in SIZES:
        ids = drawn(bench, NOUNS, count, "word")
        row(
            f"Of {count:,}, in a loop or a join",
            *_peers(bench, method, ids),
            command=bench.command("sql", query.format(f"'{bench.file(ids)}'"), "--format", "csv"),
            python=count * per_call(ask, calls(ids)),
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


def _peers(bench: Bench, task: str, rows: pa.Table) -> list[Peer]:
    peer = bench.peer if len(rows) in SIZES else bench.peer_of_one
    return [peer(name, f"with_{name.lower()}:{task}", rows) for name in ("NLTK", "wn")]
