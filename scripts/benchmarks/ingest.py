"""Building the default store, derived tables included, beside `wn.add` of a like wordnet."""

from benchmarks.harness import Bench
from lexstore import Store


def run(bench: Bench) -> None:
    store = Store(bench.work / "fresh.duckdb")
    store.path.unlink(missing_ok=True)
    build = bench.command("ingest", "wordnet", store=store)
    bench.compare("Ingest WordNet 3.0", "command", build, "`wn.add`", bench.wn_add, repeat=1)
