"""Whole dictionaries. Each stands beside ten runs of a tenth of it, so 1 means linear time."""

from benchmarks.harness import Bench, seconds
from benchmarks.inputs import as_file, made_up_senses, made_up_triples

CASES = [
    ("place", "duluth4", made_up_senses, 200_000),
    ("place", "ranker", made_up_senses, 50_000),
    ("discriminate", "def-emb-sim", made_up_triples, 1_000_000),
]


def run(bench: Bench) -> None:
    for task, system, make_rows, count in CASES:
        store = bench.copy_of_store("scale")
        options = ["--system", system, "-o", bench.work / "answers.parquet"]
        preparing, tenth, whole = (
            bench.command(
                task, "--file", as_file(bench, make_rows(bench, size)), *options, store=store
            )
            for size in (10, count // 10, count)
        )
        preparing()
        work = f"`{system}`, {count:,} rows"
        bench.compare(work, "command", whole, "a tenth, ten times", 10 * seconds(tenth, 1), 1)
