"""The Duluth systems beside a SciPy sparse product, which only counts shared words.

The product finds no phrases, ranks nothing and gives no evidence, so it is a floor and not a peer.
A cold process stands beside NLTK's time to its first lookup.
"""

from functools import partial

import pyarrow as pa
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.harness import Bench, seconds
from benchmarks.inputs import as_file, made_up_senses, task_senses
from lexstore import Store
from lexstore.placement.items import as_items
from lexstore.placement.registry import make_system
from lexstore.store.batch import run_batch

TEXT = "a small boat with a flat bottom that is pushed along with a pole"
FLOOR = "SciPy product"


def product_seconds(store: Store, profile: str, senses: pa.Table) -> float:
    glosses = store.sql(
        "select tokens from extended_glosses(?) where synset_id[-1] in ('n', 'v')", [profile]
    )
    definitions = store.sql(
        "with one_profile as (from profile_named(?)), "
        "texts as (select item as text_id, pos, definition as text from items) "
        "select tokens from definition_tokens('texts', 'one_profile')",
        [profile],
        tables={"items": as_items(senses)},
    )
    counter = CountVectorizer(analyzer=list, binary=True)
    by_token = counter.fit_transform(glosses["tokens"].to_pylist()).T.tocsr()
    queries = counter.transform(definitions["tokens"].to_pylist())
    return seconds(lambda: queries @ by_token, repeat=7)


def run(bench: Bench) -> None:
    store = bench.copy_of_store("overlap")
    store.profile("custom", "duluth4", compounds="both", gloss_size=100)
    usual, large = task_senses(bench, 600), made_up_senses(bench, 6000)
    cases = [(profile, usual) for profile in ("duluth2", "duluth3", "duluth4", "custom")]
    for profile, senses in [*cases, ("duluth4", large)]:
        work = f"`{profile}`, {len(senses):,} senses"
        system = make_system(store._db, profile)
        system.prepare(store._db)
        floor = product_seconds(store, profile, senses)
        answer = partial(run_batch, store._db, system, as_items(senses))
        bench.compare(work, "Python, unsaved", answer, FLOOR, floor, repeat=7)
        if profile == "duluth4":
            store.ingest_dictionary(senses, name="bench", replace=True)
            query = partial(store.sql, "from dictionary_overlaps('bench', 'duluth4', top := 1)")
            bench.compare(work, "SQL", query, FLOOR, floor)
            options = ["--file", as_file(bench, senses), "--system", profile, "--format", "csv"]
            command = bench.command("place", *options, store=store)
            bench.compare(work, "command", command, "NLTK's first lookup", bench.nltk_first_lookup)

    one = pa.table({"term": ["punt"], "pos": ["n"], "definition": [TEXT]})
    floor = product_seconds(store, "duluth4", one)
    bench.compare("One overlap", "Python", lambda: store.overlap(TEXT), FLOOR, floor)
    query = partial(store.sql, f"from gloss_overlaps('{TEXT}', 'duluth4', top := 10)")
    bench.compare("One overlap", "SQL", query, FLOOR, floor)
    command = bench.command("overlap", TEXT, store=store)
    bench.compare("One overlap", "command", command, "NLTK's first lookup", bench.nltk_first_lookup)
