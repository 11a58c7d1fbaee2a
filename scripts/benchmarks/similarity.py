"""Wu-Palmer, beside NLTK and wn. The other hierarchy measures come from the same query."""

from functools import partial

from benchmarks.harness import Bench
from benchmarks.inputs import COMMON_NOUNS, NOUNS, SINGLES, calls, drawn
from benchmarks.table import row
from benchmarks.timing import per_call

CASES = [
    ("synsets", NOUNS, "wup", "wup_similarity({}, {})", 10_000),
    ("words", COMMON_NOUNS, "wup_of_words", "word_similarity({}, {}, 'wup')", 1_000),
]


def run(bench: Bench) -> None:
    """wn starts sooner than NLTK and then takes ten times as long, so it gets only the one pair."""
    store = bench.store
    bench.give_wn_the_wordnet()
    for kind, source, task, macro, count in CASES:
        pairs = drawn(bench, source, SINGLES, "word1", "word2")
        peers = [
            bench.peer_of_one(name, f"with_{name.lower()}:{task}", pairs) for name in ("NLTK", "wn")
        ]
        for pair in calls(drawn(bench, source, 2 * SINGLES, "word1", "word2")):
            store.similarity(*pair)
        warm = per_call(store.similarity, calls(pairs))
        one = partial(store.sql, f"select {macro.format('$1', '$2')}")
        row(
            f"A pair of {kind}",
            *peers,
            command=bench.command("similarity", *calls(pairs)[0]),
            python=warm,
            sql=per_call(one, [(pair,) for pair in calls(pairs)]),
        )
        pairs = drawn(bench, source, count, "word1", "word2")
        query = f"select {macro.format('word1', 'word2')} from pairs"
        row(
            f"{count:,} pairs of {kind}",
            bench.peer("NLTK", f"with_nltk:{task}", pairs),
            command=bench.batch("similarity", pairs),
            python=partial(store.similarity_batch, pairs),
            sql=partial(store.sql, query, tables={"pairs": pairs}),
        )
