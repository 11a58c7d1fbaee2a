"""Everyday questions beside NLTK, and senses in context beside the encoding of their sentences."""

from functools import partial

import pyarrow as pa
import pyarrow.csv

from benchmarks.harness import Bench
from benchmarks.inputs import NOUNS, calls, drawn
from benchmarks.table import Peer, row
from benchmarks.timing import seconds
from lexstore.embeddings.encoder import encode

BATCH = 20_000
WORDS = "select token from gloss_tokens union select lemma from senses"
RELATED = "from related_words('t') where relation = '{}'"
# A method, and its queries for one row and for the table t.
QUESTIONS = [
    ("synonyms", "from synonyms(?)", RELATED.format("synonym")),
    ("antonyms", "from antonyms(?)", RELATED.format("antonym")),
    ("derived_forms", "from derived_forms(?)", RELATED.format("derived")),
    ("best_lemma", "select best_lemma(?)", "from best_lemmas('t')"),
    ("shortest_path", "from shortest_path(?, ?)", "from shortest_paths('t')"),
]


def run(bench: Bench) -> None:
    for question in QUESTIONS:
        _question(bench, *question)
    _contexts(bench)


def _question(bench: Bench, method: str, of_one: str, of_table: str) -> None:
    store, function = bench.store, getattr(bench.store, method)
    rows, first = drawn(bench, WORDS, BATCH, "word"), ["light"]
    if method == "shortest_path":
        rows, first = drawn(bench, NOUNS, BATCH, "id_a", "id_b"), ["02084071-n", "02121620-n"]
    one = pa.table([[value] for value in first], rows.column_names)
    row(
        f"`{method}`, once",
        Peer("NLTK", bench.peer("NLTK", f"with_nltk:{method}", one).process),
        command=bench.command(method.replace("_", "-"), *first),
        python=partial(function, *first),
        sql=partial(store.sql, of_one, first),
    )
    query = f"with t as (from '{bench.file(rows)}') {of_table}"
    row(
        f"`{method}`, {BATCH:,} times",
        bench.peer("NLTK", f"with_nltk:{method}", rows),
        command=bench.command("sql", query, "--format", "csv"),
        # A second run would find its answers kept, and the peer gets only one.
        python=seconds(lambda: [function(*arguments) for arguments in calls(rows)], 1),
        sql=partial(store.sql, of_table, tables={"t": rows}),
    )


def _contexts(bench: Bench) -> None:
    store, rows = bench.store, pyarrow.csv.read_csv(bench.data / "context/senses-in-context.csv")
    sentences = rows["context"].to_pylist()
    store.lookup_batch(rows[:1])
    for kind, texts in (("each row's", sentences), ("each distinct", list(set(sentences)))):
        row(
            f"The senses of {len(rows):,} words in their sentences",
            Peer(f"encoding {kind} sentence", loaded=seconds(partial(encode, texts))),
            python=partial(store.lookup_batch, rows),
        )
    row(
        "The sense of a word in a sentence",
        Peer(""),
        command=bench.command("lookup", rows["word"][0], "--context", sentences[0]),
        python=partial(store.lookup, rows["word"][0].as_py(), context=sentences[0]),
        sql=partial(
            store.sql, "from senses_in_context(?, ?)", [str(rows["word"][0]), sentences[0]]
        ),
    )
