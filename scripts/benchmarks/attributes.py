"""`discriminate` and `contrast`, beside the meaning_space paper's system on NLTK and gensim."""

from functools import partial

import pyarrow as pa

from benchmarks.harness import Bench
from benchmarks.inputs import SINGLES, calls, made_up_triples, task_triples
from benchmarks.table import Peer, counted, row
from benchmarks.timing import per_call, seconds
from lexstore import Store

PEER = "NLTK and gensim", "meaning_space:def_emb_sim"
PAIRS = """
    with pairs as (select unnest([concept1, concept2]) as concept, attribute from triples),
    asked_concepts as (select distinct concept as word from pairs),
"""
# Each system decides in Python, so SQL gives the wordnet's evidence alone.
EVIDENCE = {
    "def-emb-sim": f"""{PAIRS}
        concept_senses as (from lookup_words('asked_concepts')),
        texts as (from concept_texts('concept_senses', []))
        from text_matches('pairs', 'texts')
    """,
    "learned": f"""{PAIRS}
        asked_attributes as (select distinct attribute as word from pairs),
        asked as (
            select synset_id, attribute
            from lookup_words('asked_concepts') join pairs on concept = word
        ),
        forms as (from word_family('asked_attributes')),
        mentioned as (from word_mentions('forms'))
        from attribute_evidence('asked', 'mentioned')
    """,
}
SPACES = {"def-emb-sim": "news", "learned": None}


def run(bench: Bench) -> None:
    bench.store.discriminate("lion", "cheetah", "mane")
    store, sample = bench.copy_of_store(), bench.data / "attributes" / "google-news-sample.bin"
    store.ingest_embeddings(sample, "news")
    settings = sample, *store.sql("select word from stopwords")["word"].to_pylist()

    test = task_triples(bench, "test-unlabelled.txt")
    singles = test.take(list(range(0, len(test), len(test) // SINGLES)))
    peer = bench.peer_of_one(*PEER, singles, *settings)
    for system in SPACES:
        _one(bench, store, system, singles, peer)
    for triples in (test, made_up_triples(bench, 4 * len(test))):
        peer = bench.peer(*PEER, triples, *settings)
        for system in SPACES:
            _batch(bench, store, system, triples, peer)

    # No library does these, so they stand beside the work that each must at least do.
    pairs = [triple[:2] for triple in calls(singles)[:8]]
    row(
        "`contrast`",
        Peer("`learned` on 1 triple", loaded=per_call(store.discriminate, calls(singles)[:8])),
        python=per_call(store.contrast, pairs),
    )
    labelled = bench.data / "attributes" / "validation.txt"
    judging = seconds(partial(store.discriminate_batch, labelled), 1)
    for verb in ("evaluate", "train"):
        row(
            f"`{verb}` `learned` on 2,722 triples",
            Peer("Only judging them", loaded=judging),
            python=partial(getattr(store, f"{verb}_attributes"), labelled),
            repeat=1,
        )


def _one(bench: Bench, store: Store, system: str, triples: pa.Table, peer: Peer) -> None:
    judge = partial(store.discriminate, system=system, embeddings=SPACES[system])
    tables = [(triples.slice(start, 1),) for start in range(len(triples))]
    row(
        f"`{system}`, {counted(1, 'triple')}",
        peer,
        command=bench.command("discriminate", *calls(triples)[0], *_flags(system), store=store),
        python=per_call(judge, calls(triples)),
        sql=per_call(lambda one: store.sql(EVIDENCE[system], tables={"triples": one}), tables),
    )


def _batch(bench: Bench, store: Store, system: str, triples: pa.Table, peer: Peer) -> None:
    row(
        f"`{system}`, {counted(len(triples), 'triple')}",
        peer,
        command=bench.batch("discriminate", triples, *_flags(system), store=store),
        python=partial(store.discriminate_batch, triples, system=system, embeddings=SPACES[system]),
        sql=partial(store.sql, EVIDENCE[system], tables={"triples": triples}),
        repeat=1,  # A second run would find the words encoded already.
    )


def _flags(system: str) -> list[str]:
    space = SPACES[system]
    return ["--system", system, *(["--embeddings", space] if space else [])]
