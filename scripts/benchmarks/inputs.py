"""Inputs of any size that no system was tuned to."""

import random
from pathlib import Path

import pyarrow as pa
import pyarrow.csv

from benchmarks.harness import Bench


def task_senses(bench: Bench, count: int) -> pa.Table:
    """The first senses of the evaluation set."""
    lines = (bench.data / "placement" / "attach.data.tsv").read_text("utf-8").splitlines()[:count]
    terms, parts, _, definitions, _ = zip(*(line.split("\t") for line in lines), strict=True)
    return pa.table({"term": terms, "pos": [pos[0] for pos in parts], "definition": definitions})


def made_up_senses(bench: Bench, count: int) -> pa.Table:
    """Distinct senses of usual length, each spliced from the halves of two WordNet definitions."""
    draw = random.Random(count)
    query = "select name, pos, definition from synsets where pos in ('n', 'v') order by id"
    synsets = bench.store.sql(query).to_pylist()
    senses = []
    for first, second in zip(*(draw.choices(synsets, k=count) for _ in "ab"), strict=True):
        opening, ending = first["definition"].split(), second["definition"].split()
        words = opening[: len(opening) // 2 + 1] + ending[len(ending) // 2 :]
        term = " ".join(each["name"].split(".")[0].split("_")[-1] for each in (second, first))
        senses.append({"term": term, "pos": first["pos"], "definition": " ".join(words)})
    return pa.Table.from_pylist(senses)


def made_up_triples(bench: Bench, count: int) -> pa.Table:
    """Random triples of the nouns that WordNet's corpora attest."""
    draw = random.Random(count)
    query = "select distinct form from senses where pos = 'n' and tag_count > 0 order by 1"
    words = bench.store.sql(query)["form"].to_pylist()
    columns = ("concept1", "concept2", "attribute")
    return pa.table({name: draw.choices(words, k=count) for name in columns})


def concept_pairs(bench: Bench, triples: Path) -> pa.Table:
    """Each concept of a Task 10 file beside its triple's attribute."""
    return bench.store.sql(
        "select unnest([column0, column1]) as concept, column2 as attribute "
        "from read_csv(?, header = false)",
        [str(triples)],
    )


def as_file(bench: Bench, rows: pa.Table) -> Path:
    path = bench.work / f"{rows.column_names[0]}-{len(rows)}.csv"
    pyarrow.csv.write_csv(rows, path)
    return path
