"""A later release beside a fresh ingest of it, and single changes beside an empty write."""

import csv
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench
from benchmarks.table import Peer, row
from benchmarks.taxonomy import CONCEPTS, made_up_thesaurus
from benchmarks.timing import seconds
from lexstore import Store

VOCABULARIES = {"psi-ms": "PSI-MS", "d3fend": "D3FEND"}
REPEATS = 5
INNER_CONCEPT = """
    select synset_id, parent_id from hypernyms
    where synset_id in (select parent_id from hypernyms where not is_instance)
    order by md5(synset_id)
    limit 1
"""
ROOT = "select synset_id from synset_depths where max_depth = 0 order by synset_id limit 1"


def run(bench: Bench) -> None:
    for folder, name in VOCABULARIES.items():
        with _new_store(bench, "kept") as store:
            _later_release(bench, store, bench.data / "releases" / folder, name)
            _single_changes(store, name)
    source = bench.work / "thesaurus.ttl"
    source.write_text(made_up_thesaurus(bench.store), "utf-8")
    with _new_store(bench, "kept") as store:
        store.ingest_taxonomy(source)
        _single_changes(store, f"{CONCEPTS:,} concepts")


def _later_release(bench: Bench, store: Store, folder: Path, name: str) -> None:
    (older,), (newer,) = folder.glob("older.*"), folder.glob("newer.*")
    store.ingest_taxonomy(older)
    with (folder / "additions.csv").open(encoding="utf-8") as file:
        additions = [(each["term"], each["definition"]) for each in csv.DictReader(file)]
    store.place_batch(additions, system="random")
    accepted = len(store.accept(run=1, all=True))
    with _new_store(bench, "fresh") as fresh:
        peer = Peer("a fresh ingest", loaded=seconds(partial(fresh.ingest_taxonomy, newer), 1))
    work = f"{name}'s next release, after accepting {accepted:,} of its concepts"
    row(work, peer, python=partial(store.ingest_taxonomy, newer), repeat=1)


def _single_changes(store: Store, name: str) -> None:
    (link,) = store.sql(INNER_CONCEPT).to_pylist()
    concept, root = link["synset_id"], store.sql(ROOT)["synset_id"][0].as_py()
    changes = {
        "Add": partial(store.accept, [{"term": "a new term", "parent": concept}]),
        "Move": partial(store.edit, concept, parents=root),
        "Relabel": partial(store.edit, concept, label="a new label"),
        "Merge": partial(store.edit, concept, same_as=link["parent_id"]),
    }
    floor = Peer("an empty write", loaded=seconds(partial(store.sql, "select 1", write=True)))
    for verb, change in changes.items():
        times = []
        for _ in range(REPEATS):
            store.lookup("dog")
            times.append(seconds(change, 1))
            store.undo()
        row(f"{verb} a concept of {name}, in an open store", floor, python=min(times))


def _new_store(bench: Bench, name: str) -> Store:
    path = bench.work / f"{name}.duckdb"
    path.unlink(missing_ok=True)
    return Store(path)
