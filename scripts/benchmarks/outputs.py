"""Exporting, publishing and reporting.

Publishing is timed only if LEXSTORE_BENCH_POSTGRES holds the URL of a database to write to.
"""

import os
from functools import partial

from benchmarks.harness import Bench
from benchmarks.inputs import made_up_senses
from benchmarks.table import Peer, row, shown
from benchmarks.timing import python, seconds
from lexstore import Store

WN_EXPORT = "import sys, wn; wn.export(wn.lexicons(), sys.argv[1])"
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
    store = bench.copy_of_store()
    _export(bench, store)
    _report(bench, store)
    if url := os.environ.get("LEXSTORE_BENCH_POSTGRES"):
        _publish(bench, store, url)


def _export(bench: Bench, store: Store) -> None:
    bench.give_wn_the_wordnet()
    folder = bench.work / "export"
    whole = seconds(python("-c", WN_EXPORT, bench.work / "wn.xml"), 1)
    peer = Peer("`wn.export`", whole, whole - seconds(python("-c", "import wn")))
    # `wn` exports no tables.
    for work, only, rival in (("WN-LMF", ["lmf"], peer), ("WN-LMF and all tables", [], Peer(""))):
        flags = [f"--only={name}" for name in only]
        row(
            f"Export {work}",
            rival,
            command=bench.command("export", folder, *flags, store=store),
            python=partial(store.export, folder, only=only),
        )


def _report(bench: Bench, store: Store) -> None:
    """No peer writes such a page. The floor is to read the run's rows of placement_results."""
    page = bench.work / "report.html"
    for count in (20, 2_000, 20_000):
        placed = store.place_batch(made_up_senses(bench, count), system="duluth2", top=5)
        query = f"from placement_results where run_id = {placed['run_id'][0]}"
        floor = shown(seconds(partial(store.sql, query)))
        row(
            f"Report on {count:,} senses (reading the run: {floor})",
            Peer(""),
            command=bench.command("report", "-o", page, store=store),
            python=partial(store.report, page),
        )


def _publish(bench: Bench, store: Store, url: str) -> None:
    import psycopg

    schema = f"lexstore_bench_{os.urandom(4).hex()}"
    publish = bench.command("publish", url, "--schema", schema, store=store)
    inserting = seconds(python("-c", INSERT_ROWS, store.path, url, *TABLES), 1)
    try:
        for work in ("Publish", "Publish again"):
            row(work, Peer("SQLAlchemy inserting 4 tables", inserting), command=publish, repeat=1)
    finally:
        with psycopg.connect(url) as server:
            server.execute(f"drop schema if exists {schema} cascade")
