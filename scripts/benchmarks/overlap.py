"""The Duluth systems, beside a script that only counts shared words, and the product within it."""

from functools import partial

import pyarrow as pa
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.harness import Bench
from benchmarks.inputs import SINGLES, calls, made_up_senses, task_senses
from benchmarks.table import Peer, row
from benchmarks.timing import per_call, seconds
from lexstore import Store
from lexstore.placement.items import as_items
from lexstore.placement.registry import make_system

PEER = "NLTK and SciPy", "shared_words:nearest_gloss"
TOKENS_OF_ITEMS = """
    with one_profile as (from profile_named('duluth4')),
    texts as (select item as text_id, pos, definition as text from items)
    select tokens from definition_tokens('texts', 'one_profile')
"""


def run(bench: Bench) -> None:
    store = bench.copy_of_store()
    store.profile("custom", "duluth4", compounds="both", gloss_size=100)
    store.overlap("indexing")
    _one(bench, store)
    usual, large = task_senses(bench, 600), made_up_senses(bench, 6000)
    for profile in ("duluth2", "duluth3", "duluth4", "custom"):
        _batch(bench, store, profile, usual)
    _batch(bench, store, "duluth4", large)
    _batch(bench, store, "custom", large)
    for senses in (usual, large):
        answer = partial(make_system(store._db, "duluth4").answer, store._db, as_items(senses))
        floor = Peer("the sparse product alone", loaded=product_seconds(store, senses))
        row(f"`duluth4`, {len(senses):,} senses, unsaved", floor, python=answer, repeat=7)


def _one(bench: Bench, store: Store) -> None:
    texts = made_up_senses(bench, SINGLES).select(["definition"])
    query = "from gloss_overlaps(?, 'duluth4', top := 10)"
    row(
        "`overlap` of a text",
        bench.peer_of_one(*PEER, texts, "duluth4"),
        command=bench.command("overlap", texts[0][0], store=store),
        python=per_call(store.overlap, calls(texts)),
        sql=per_call(lambda text: store.sql(query, [text]), calls(texts)),
    )


def _batch(bench: Bench, store: Store, profile: str, senses: pa.Table) -> None:
    store.overlap("indexing", profile)
    store.ingest_dictionary(senses, name="bench", replace=True)
    row(
        f"`{profile}`, {len(senses):,} senses",
        bench.peer(*PEER, senses, profile),
        command=bench.batch("place", senses, "--system", profile, store=store),
        python=partial(store.place_batch, senses, system=profile),
        sql=partial(store.sql, f"from dictionary_overlaps('bench', '{profile}', top := 1)"),
    )


def product_seconds(store: Store, senses: pa.Table) -> float:
    """Multiplying the matrices of duluth4's own tokens, once both have been made."""
    glosses = store.sql(
        "select tokens from extended_glosses('duluth4') where synset_id[-1] in ('n', 'v')"
    )
    definitions = store.sql(TOKENS_OF_ITEMS, tables={"items": as_items(senses)})
    counter = CountVectorizer(analyzer=list, binary=True)
    by_token = counter.fit_transform(glosses["tokens"].to_pylist()).T.tocsr()
    queries = counter.transform(definitions["tokens"].to_pylist())
    return seconds(lambda: queries @ by_token, repeat=7)
