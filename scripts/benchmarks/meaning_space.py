"""The meaning_space paper's best system, beside a plain script on NLTK and gensim."""

from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, Process, seconds
from benchmarks.inputs import as_file, concept_pairs, made_up_triples

PEER = "NLTK + gensim script"
MATCHES_IN_SQL = """
    with concepts as (select distinct concept as word from pairs),
    concept_senses as (from lookup_words('concepts')),
    texts as (from concept_texts('concept_senses', []))
    from text_matches('pairs', 'texts')
"""


def peer_script(bench: Bench, triples: Path) -> Process:
    """def-emb-sim on the sample of Google News, with every lookup and cosine cached."""
    stopwords = bench.work / "stopwords.txt"
    stopwords.write_text(
        " ".join(bench.store.sql("select word from stopwords")["word"].to_pylist())
    )
    script = Path(__file__).with_name("_nltk_meaning_space.py")
    return bench.python("-P", script, _sample(bench), triples, stopwords)


def run(bench: Bench) -> None:
    store = bench.copy_of_store("meaning_space")
    store.ingest_embeddings(_sample(bench), "news")
    store.discriminate("lion", "cheetah", "mane", system="def-emb-sim")
    command = partial(bench.command, "discriminate", "--system", "def-emb-sim", store=store)
    news = ("--embeddings", "news")

    one = bench.work / "one-triple.csv"
    one.write_text("dog,cat,fast\n")
    peer = seconds(peer_script(bench, one))
    bench.compare(
        "def-emb-sim, 1 triple", "command", command(*news, "dog", "cat", "fast"), PEER, peer
    )

    test = bench.data / "attributes" / "test-unlabelled.txt"
    peer = seconds(peer_script(bench, test))
    work = "def-emb-sim, 2,340 test triples"
    bench.compare(work, "command", command(*news, "--file", test), PEER, peer)
    bench.compare(f"{work}, default space", "command", command("--file", test), PEER, peer)
    batch = partial(store.discriminate_batch, test, system="def-emb-sim", embeddings="news")
    bench.compare(work, "Python", batch, PEER, peer)
    pairs = concept_pairs(bench, test)
    in_sql = partial(store.sql, MATCHES_IN_SQL, tables={"pairs": pairs})
    bench.compare("String match alone, 2,340 test triples", "SQL", in_sql, PEER, peer)

    many = as_file(bench, made_up_triples(bench, 23_400))
    ours = command(*news, "--file", many, "--format", "semeval")
    bench.compare("def-emb-sim, 23,400 triples", "command", ours, PEER, peer_script(bench, many))
    store.close()
    store.path.unlink()


def _sample(bench: Bench) -> Path:
    return bench.data / "attributes" / "google-news-sample.bin"
