"""Ingesting an Italian wordnet beside `wn.add`."""

from benchmarks.harness import Bench
from benchmarks.table import row
from benchmarks.timing import seconds


def run(bench: Bench) -> None:
    source = bench.data / "languages" / "omw-it.xml.xz"
    peer, store = bench.wn_add(source), bench.copy_of_store()
    in_python = seconds(lambda: store.ingest_translations(source), 1)
    command = bench.command("ingest", "translations", source, store=bench.copy_of_store("other"))
    row("Ingest MultiWordNet", peer, command=command, python=in_python, repeat=1, memory=True)
