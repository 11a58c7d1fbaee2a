"""Ingesting a made-up SKOS thesaurus, derived tables included, beside rdflib only parsing it."""

import random

from benchmarks.harness import Bench
from benchmarks.table import Peer, row
from benchmarks.timing import python, seconds
from lexstore import Store

CONCEPTS = 100_000
CHILDREN = 6
PARSE = "import sys, rdflib; rdflib.Graph().parse(sys.argv[1])"


def run(bench: Bench) -> None:
    source, store = bench.work / "thesaurus.ttl", Store(bench.work / "thesaurus.duckdb")
    source.write_text(made_up_thesaurus(bench.store), "utf-8")
    whole = seconds(python("-c", PARSE, source), 1)
    peer = Peer("rdflib parsing it", whole, whole - seconds(python("-c", "import rdflib")))
    store.path.unlink(missing_ok=True)
    in_python = seconds(lambda: store.ingest_taxonomy(source), 1)
    store.path.unlink()
    command = bench.command("ingest", "taxonomy", source, store=store)
    work = f"Ingest {CONCEPTS:,} SKOS concepts"
    row(work, peer, command=command, python=in_python, repeat=1, memory=True)


def made_up_thesaurus(wordnet: Store) -> str:
    """WordNet's words and definitions in a new tree, where one concept in ten has two parents."""
    texts = wordnet.sql(f"""
        select to_json(list(lemma order by position))::text, to_json(definition)::text
        from synsets join senses on synset_id = id
        group by id, definition order by id limit {CONCEPTS}
    """)
    chance = random.Random(0)
    lines = [
        "@prefix : <https://example.org/thesaurus/> .",
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .",
    ]
    for number, (labels, definition) in enumerate(zip(*texts.to_pydict().values(), strict=True)):
        label, *synonyms = labels[2:-2].split('","')
        parents = [(number - 1) // CHILDREN] if number else []
        if number > CHILDREN and chance.random() < 0.1:
            parents.append(chance.randrange(number // CHILDREN))
        lines.append(f':c{number} a skos:Concept ; skos:prefLabel "{label}"@en ;')
        lines += [f'    skos:altLabel "{synonym}"@en ;' for synonym in synonyms]
        lines += [f"    skos:broader :c{parent} ;" for parent in parents]
        lines.append(f"    skos:definition {definition}@en .")
    return "\n".join(lines)
