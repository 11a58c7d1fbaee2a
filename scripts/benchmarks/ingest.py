"""Building a store, derived tables included, beside `wn.add` of Open English WordNet."""

from benchmarks.harness import Bench
from benchmarks.table import row
from benchmarks.timing import seconds
from lexstore import Store


def run(bench: Bench) -> None:
    oewn = bench.data / "wordnet" / "oewn.xml.gz"
    peer, store = bench.wn_add(oewn), Store(bench.work / "fresh.duckdb")
    for name, sources in (("WordNet 3.0", []), ("Open English WordNet", [oewn])):
        store.path.unlink(missing_ok=True)
        in_python = seconds(lambda: store.ingest_wordnet(*sources), 1)  # noqa: B023
        store.path.unlink()
        command = bench.command("ingest", "wordnet", *sources, store=store)
        row(f"Ingest {name}", peer, command=command, python=in_python, repeat=1, memory=True)
