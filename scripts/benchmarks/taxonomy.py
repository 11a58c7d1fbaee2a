"""Ingesting a thesaurus and an ontology, derived tables included, beside rdflib only parsing."""

import gzip
import random
from pathlib import Path

from benchmarks.harness import Bench
from benchmarks.table import Peer, row
from benchmarks.timing import python, seconds
from lexstore import Store

CONCEPTS = 100_000
CHILDREN = 6
EDAM = "releases/edam/newer.owl.gz"
PARSE = "import sys, rdflib; rdflib.Graph().parse(sys.argv[1])"


def run(bench: Bench) -> None:
    thesaurus, ontology = bench.work / "thesaurus.ttl", bench.work / "edam.owl"
    thesaurus.write_text(made_up_thesaurus(bench.store), "utf-8")
    time_ingest(bench, thesaurus, f"Ingest {CONCEPTS:,} SKOS concepts")
    ontology.write_bytes(gzip.decompress((bench.data / EDAM).read_bytes()))
    time_ingest(bench, ontology, "Ingest EDAM, 3,471 OWL classes")


def time_ingest(bench: Bench, source: Path, work: str) -> None:
    store = Store(source.with_suffix(".duckdb"))
    whole = seconds(python("-c", PARSE, source), 1)
    peer = Peer("rdflib parsing it", whole, whole - seconds(python("-c", "import rdflib")))
    store.path.unlink(missing_ok=True)
    in_python = seconds(lambda: store.ingest_taxonomy(source), 1)
    store.path.unlink()
    command = bench.command("ingest", "taxonomy", source, store=store)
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
