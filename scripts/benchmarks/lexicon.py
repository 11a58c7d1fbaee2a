"""Lookup, similarity and WN-LMF ingest, beside NLTK and wn.

NLTK reads the same WordNet 3.0. wn reads Open English WordNet, which is of much the same size.
"""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pyarrow as pa

from benchmarks.harness import Bench, seconds
from lexstore import Store

SINGLES = 300
BATCH = 100_000
WN_FIRST_LOOKUP = "import wn; wn.synsets('dog')"


def run(bench: Bench) -> None:
    _ingest(bench)
    _cold_start(bench)
    _singles(bench)
    _lookups(bench)
    _similarities(bench)


def _ingest(bench: Bench) -> None:
    store = Store(bench.work / "oewn.duckdb")
    store.path.unlink(missing_ok=True)
    source = bench.data / "wordnet" / "oewn.xml.gz"
    ours = bench.command("ingest", "wordnet", source, store=store)
    bench.compare("Ingest Open English WordNet", "command", ours, "wn.add", bench.wn_add, repeat=1)


def _cold_start(bench: Bench) -> None:
    lookup, nltk = bench.command("lookup", "dog"), bench.nltk_first_lookup
    bench.compare("Look up a word, cold", "command", lookup, "NLTK", nltk, repeat=5)
    wn = bench.python("-c", WN_FIRST_LOOKUP)
    bench.compare("Look up a word, cold", "command", lookup, "wn (ids only)", wn, repeat=5)
    similarity = bench.command("similarity", "cheetah", "lion")
    bench.compare("Compare two words, cold", "command", similarity, "NLTK's first lookup", nltk)


def _singles(bench: Bench) -> None:
    import wn
    from wn.similarity import wup

    store = bench.store
    peer = _each(wup, _pairs(wn.Wordnet("oewn").synsets(pos="n"), SINGLES))
    words = [(word,) for word in _sample(_column(store, "form", "senses"), SINGLES)]
    pairs = _pairs(_nouns(store), SINGLES)
    names = _pairs(_column(store, "name", "synsets where pos = 'n'"), SINGLES)
    for feature, own in (
        ("Look up a word", _each(store.lookup, words)),
        ("Wu-Palmer of two ids", _each(store.similarity, pairs)),
        ("Wu-Palmer of two names", _each(store.similarity, names)),
    ):
        bench.compare(feature, "Python", own, "one Wu-Palmer in wn", peer)


def _lookups(bench: Bench) -> None:
    import wn

    store, lexicon = bench.store, wn.Wordnet("oewn")
    words = _sample(_column(store, "token", "gloss_tokens"), BATCH // 2)
    words += _sample(_column(store, "lemma", "senses"), BATCH // 2)
    peer = seconds(lambda: [lexicon.synsets(word) for word in words])
    compare = partial(bench.compare, f"{BATCH:,} lookups", peer_name="a loop in wn", peer=peer)
    table = pa.table({"word": words})
    compare("Python", lambda: store.lookup_batch(words))
    compare("SQL", lambda: store.sql("from lookup_words('words')", tables={"words": table}))
    compare("command", _on_file(bench, "lookup", table))


def _similarities(bench: Bench) -> None:
    from nltk.corpus import wordnet

    store = bench.store
    for count in (BATCH // 10, BATCH):
        pairs = _pairs(_nouns(store), count)
        synsets = [
            [wordnet.synset_from_pos_and_offset("n", int(id[:8])) for id in pair] for pair in pairs
        ]
        peer = _each(wordnet.wup_similarity, synsets, repeat=1) * count
        compare = partial(bench.compare, f"{count:,} Wu-Palmer pairs", peer_name="NLTK", peer=peer)
        table = pa.table([*zip(*pairs, strict=True)], ["word1", "word2"])
        query = "select wup_similarity(word1, word2) from pairs"
        compare("SQL", partial(store.sql, query, tables={"pairs": table}))
        compare("Python", partial(store.similarity_batch, table))
        compare("command", _on_file(bench, "similarity", table))


def _on_file(bench: Bench, command: str, table: pa.Table) -> Callable[[], object]:
    import pyarrow.csv

    source = bench.work / f"{command}.csv"
    pyarrow.csv.write_csv(table, source)
    return bench.command(command, "--file", source, "-o", bench.work / f"{command}.parquet")


def _each(
    function: Callable[..., object], calls: Sequence[Sequence[Any]], repeat: int = 3
) -> float:
    """Seconds for one call, on average."""
    return seconds(lambda: [function(*arguments) for arguments in calls], repeat) / len(calls)


def _column(store: Store, column: str, rows: str) -> list[str]:
    return list(store.sql(f"select distinct {column} from {rows} order by 1")[column].to_pylist())


def _nouns(store: Store) -> list[str]:
    return _column(store, "id", "synsets where pos = 'n'")


def _sample(population: Sequence[Any], count: int) -> list[Any]:
    return random.Random(count).choices(population, k=count)


def _pairs(population: Sequence[Any], count: int) -> list[tuple[Any, Any]]:
    picks = _sample(population, 2 * count)
    return list(zip(picks[::2], picks[1::2], strict=True))
