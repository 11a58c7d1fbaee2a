"""Inputs of any size that no system was tuned to."""

import random

import pyarrow as pa

from benchmarks.harness import Bench
from lexstore.tabular import kinds
from lexstore.tabular.reader import read_table

SINGLES = 32
"""How many different questions the time of one is averaged over."""
NOUNS = "select id from synsets where pos = 'n'"
COMMON_NOUNS = "select form from senses where pos = 'n' and tag_count > 0"


def drawn(bench: Bench, query: str, count: int, *columns: str) -> pa.Table:
    """Columns of values drawn at random from the distinct ones that the query gives."""
    values = bench.store.sql(f"select distinct * from ({query}) order by 1")[0].to_pylist()
    draw = random.Random(count)
    return pa.table({name: draw.choices(values, k=count) for name in columns})


def calls(rows: pa.Table) -> list[tuple[str, ...]]:
    return list(zip(*rows.to_pydict().values(), strict=True))


def task_senses(bench: Bench, count: int) -> pa.Table:
    """The first senses of the evaluation set."""
    senses = read_table(bench.data / "placement" / "attach.data.tsv", kinds.GLOSSARY).fields
    return senses.select(["term", "pos", "definition"])[:count]


def task_triples(bench: Bench, name: str) -> pa.Table:
    return read_table(bench.data / "attributes" / name, kinds.TRIPLES).fields.drop_columns("label")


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
    return drawn(bench, COMMON_NOUNS, count, "concept1", "concept2", "attribute")
