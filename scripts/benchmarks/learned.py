"""`learned` and `contrast`, beside the paper's system on NLTK and gensim, and NLTK's start."""

from functools import partial

from benchmarks.harness import Bench, seconds
from benchmarks.inputs import as_file, concept_pairs, made_up_triples
from benchmarks.meaning_space import PEER, peer_script

FIRST_LOOKUP = "NLTK's first lookup"
EVIDENCE_IN_SQL = """
    with asked_concepts as (select distinct concept as word from pairs),
    asked_attributes as (select distinct attribute as word from pairs),
    asked as (
        select synset_id, attribute from lookup_words('asked_concepts') join pairs on concept = word
    ),
    forms as (from word_family('asked_attributes')),
    mentioned as (from word_mentions('forms'))
    from attribute_evidence('asked', 'mentioned')
"""


def run(bench: Bench) -> None:
    bench.store.discriminate("lion", "cheetah", "mane")
    store = bench.copy_of_store("learned")
    command = partial(bench.command, store=store)
    start = bench.nltk_first_lookup
    for name, words in (
        ("discriminate", ("otter", "badger", "swims")),
        ("contrast", ("otter", "badger")),
    ):
        work = "learned, 1 triple" if name == "discriminate" else name
        bench.compare(work, "command", command(name, *words), FIRST_LOOKUP, start)
        bench.compare(work, "Python", partial(getattr(store, name), *words), FIRST_LOOKUP, start)

    test = bench.data / "attributes" / "test-unlabelled.txt"
    peer = seconds(peer_script(bench, test))
    work = "learned, 2,340 test triples"
    bench.compare(work, "command", command("discriminate", "--file", test), PEER, peer)
    bench.compare(work, "Python", partial(store.discriminate_batch, test), PEER, peer)
    pairs = concept_pairs(bench, test)
    in_sql = partial(store.sql, EVIDENCE_IN_SQL, tables={"pairs": pairs})
    bench.compare("WordNet evidence alone, 2,340 test triples", "SQL", in_sql, PEER, peer)

    many = as_file(bench, made_up_triples(bench, 23_400))
    ours = command("discriminate", "--file", many, "--format", "semeval")
    bench.compare("learned, 23,400 triples", "command", ours, PEER, peer_script(bench, many))
    store.close()
    store.path.unlink()
