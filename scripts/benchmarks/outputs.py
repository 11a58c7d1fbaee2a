"""Exporting, publishing and reporting.

Publishing is timed only if LEXSTORE_BENCH_POSTGRES holds the URL of a database to write to.
"""

import os
from functools import partial

from benchmarks.harness import Bench, seconds
from benchmarks.inputs import made_up_senses
from lexstore import Store

WN_EXPORT = "import sys, wn; wn.export(wn.lexicons(), sys.argv[1])"
FIRST_LOOKUP = "NLTK, first lookup"
TABLES = ("synsets", "senses", "relations", "hypernym_closure")
# What one would write without publish. It makes no keys, indexes or comments.
INSERT_ROWS = """
import sys, duckdb, sqlalchemy as sa
store = duckdb.connect(sys.argv[1], read_only=True)
with sa.create_engine(sys.argv[2].replace("://", "+psycopg://")).connect() as server:
    for name in sys.argv[3:]:
        rows = store.table(name).to_arrow_table()
        kinds = {"string": sa.Text, "int32": sa.Integer}
        columns = [sa.Column(field.name, kinds[str(field.type)]) for field in rows.schema]
        table = sa.Table(name, sa.MetaData(), *columns, prefixes=["temporary"])
        table.create(server)
        server.execute(table.insert(), rows.to_pylist())
"""


def run(bench: Bench) -> None:
    store = bench.copy_of_store("outputs")
    _export(bench, store)
    _report(bench, store)
    if url := os.environ.get("LEXSTORE_BENCH_POSTGRES"):
        _publish(bench, store, url)


def _export(bench: Bench, store: Store) -> None:
    """`wn` exports Open English WordNet, which is a tenth smaller than WordNet 3.0."""
    folder = bench.work / "export"
    _ = bench.wn_add
    peer = seconds(bench.python("-c", WN_EXPORT, bench.work / "wn.xml"), 1)
    for feature, interface, work in (
        ("WN-LMF", "command", bench.command("export", folder, "--only", "lmf", store=store)),
        ("WN-LMF and all tables", "command", bench.command("export", folder, store=store)),
        ("WN-LMF", "Python", partial(store.export, folder, only=["lmf"])),
    ):
        bench.compare(f"Export {feature}", interface, work, "wn.export", peer)


def _report(bench: Bench, store: Store) -> None:
    """No peer writes reports, so NLTK's start-up is the yardstick."""
    page = bench.work / "report.html"
    for count in (20, 2_000, 20_000):
        placed = store.place_batch(made_up_senses(bench, count), system="duluth2", top=5)
        run_id = placed["run_id"][0].as_py()
        query = f"from placement_results where run_id = {run_id}"
        for feature, interface, work in (
            ("Report on", "command", bench.command("report", "-o", page, store=store)),
            ("Report on", "Python", partial(store.report, page)),
            ("placement_results for", "SQL", partial(store.sql, query)),
        ):
            label = f"{feature} {count:,} senses"
            bench.compare(label, interface, work, FIRST_LOOKUP, bench.nltk_first_lookup)


def _publish(bench: Bench, store: Store, url: str) -> None:
    import psycopg

    schema = f"lexstore_bench_{os.urandom(4).hex()}"
    publish = bench.command("publish", url, "--schema", schema, store=store)
    peer = seconds(bench.python("-c", INSERT_ROWS, store.path, url, *TABLES), 1)
    try:
        for feature in ("Publish", "Publish again"):
            bench.compare(feature, "command", publish, "SQLAlchemy inserts, 4 tables", peer, 1)
    finally:
        with psycopg.connect(url) as server:
            server.execute(f"drop schema if exists {schema} cascade")
