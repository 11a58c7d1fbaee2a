"""Whole dictionaries, from a CSV file to a saved run and another file, beside a tenth of each."""

from benchmarks.harness import Bench
from benchmarks.inputs import made_up_senses, made_up_triples
from benchmarks.table import shown

HEADING = """\
| System | Rows | Time | Peak memory | A tenth of the rows | Its peak memory | Ratio of times |
|---|--:|--:|--:|--:|--:|--:|"""
CASES = [
    ("place", "duluth4", made_up_senses, 200_000),
    ("place", "ranker", made_up_senses, 50_000),
    ("discriminate", "def-emb-sim", made_up_triples, 1_000_000),
    ("discriminate", "learned", made_up_triples, 250_000),
]


def run(bench: Bench) -> None:
    for task, system, make_rows, count in CASES:
        store = bench.copy_of_store()
        preparing, tenth, whole = (
            bench.batch(task, make_rows(bench, size), "--system", system, store=store)
            for size in (10, count // 10, count)
        )
        preparing()
        short, long = tenth(), whole()
        print(
            f"| `{system}` | {count:,} | {shown(long)} | {whole.megabytes:,} MB | {shown(short)} "
            f"| {tenth.megabytes:,} MB | {long / short:.1f} |",
            flush=True,
        )
