"""Living beside other tools and other lexstores. The others are real processes."""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen, check_output

import duckdb
import pytest

from lexstore import LexstoreError, Store

HOLDER = """
import duckdb, sys
client = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "reading")
print("holding", flush=True)
for query in sys.stdin:
    print(client.execute(query).fetchall(), flush=True)
"""


@contextmanager
def held(store, purpose):
    store.close()
    command = [sys.executable, "-c", HOLDER, store.path, purpose]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as tool:
        assert tool.stdout.readline() == "holding\n"
        yield tool


def ask(tool, query):
    print(query, file=tool.stdin, flush=True)
    return tool.stdout.readline().strip()


@pytest.fixture
def glossary(tmp_path):
    (tmp_path / "terms.csv").write_text("term,definition\nleopard,a spotted feline\nx,a drink\n")
    return tmp_path / "terms.csv"


def test_writes_land_while_a_tool_is_reading(mini, run, glossary):
    mini.sql("create table mine as select 7 as n; create view my_view as from mine", write=True)
    mini.path.chmod(0o640)
    with held(mini, "reading") as tool:
        run(mini, "place", "--file", glossary, "--system", "duluth2")
        assert ask(tool, "select count(*) from synsets") == "[(32,)]"
    assert mini.runs().num_rows == 1
    assert mini.sql("from my_view").to_pylist() == [{"n": 7}]
    assert mini.path.stat().st_mode & 0o777 == 0o640


def test_rows_that_are_only_in_the_log_survive_a_write_beside_a_reader(mini):
    with held(mini, "writing") as tool:
        ask(tool, "create table mine as select 7 as n")
        tool.kill()
    assert mini.path.with_suffix(".duckdb.wal").exists()
    with held(mini, "reading"):
        mini.sql("insert into mine values (8)", write=True)
    assert mini.sql("from mine")["n"].to_pylist() == [7, 8]


def test_a_tool_that_holds_the_store_for_writing_is_named(mini, run):
    with held(mini, "writing") as tool:
        message = run(mini, "info", status=1).stderr
        assert f"(PID {tool.pid})" in message
        assert "read-only" in message


@pytest.mark.skipif(sys.platform != "linux", reason="needs locks that belong to one handle")
def test_no_tool_writes_under_a_reader_whose_process_closed_another_handle(mini):
    write = [sys.executable, "-c", "import duckdb, sys; duckdb.connect(sys.argv[1])", mini.path]
    mini.sql("create temp table mine as select 7")
    mini.path.read_bytes()
    with Popen(write, stderr=PIPE, text=True) as tool:
        assert "Could not set lock" in tool.stderr.read()
    mini.close()
    check_output(write)


def test_an_open_store_sees_what_another_process_wrote(mini, run, glossary):
    assert mini.runs().num_rows == 0
    run(mini, "place", "--file", glossary, "--system", "first-word")
    assert mini.runs().num_rows == 1


def test_a_write_lands_while_the_same_process_reads_through_duckdb(mini):
    with duckdb.connect(mini.path, read_only=True) as client:
        mini.sql("create table mine as select 7 as n", write=True)
        assert client.execute("select count(*) from synsets").fetchall() == [(32,)]
    assert mini.sql("from mine").num_rows == 1


@pytest.mark.slow
def test_writers_at_once_all_land(mini, run, glossary):
    command = ["place", "--file", glossary, "--system", "duluth2"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: run(mini, *command, process=True), range(4)))
    assert mini.runs()["run_id"].to_pylist() == [1, 2, 3, 4]
    assert mini.sql("from placements").num_rows == 8


@pytest.mark.slow
def test_threads_of_one_store_read_and_write(mini):
    mini.sql("create table mine (n integer)", write=True)

    def work(number):
        mini.sql(f"insert into mine values ({number})", write=True)
        return mini.sql(f"from mine where n = {number}").num_rows

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(12))) == [1] * 12
    assert mini.sql("from mine").num_rows == 12


def test_threads_make_a_cached_value_once(mini):
    def make():
        time.sleep(0.05)
        return object()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: mini._db.cached("key", make), range(4)))) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_idle_threads_hold_no_file(mini):
    def open_files():
        targets = (str(handle.resolve()) for handle in Path("/proc/self/fd").iterdir())
        return [target for target in targets if target.startswith(str(mini.path))]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(mini.lookup, ["cat", "dog", "lion", "saw"]))
        assert set(open_files()) == {str(mini.path)}
        with duckdb.connect(mini.path, read_only=True):
            mini.sql("create table mine as select 7", write=True)
        assert open_files() == []
        list(pool.map(mini.sql, ["from mine"] * 4))
        mini.close()
        assert open_files() == []


def test_reading_changes_no_file(mini, run):
    before = mini.path.read_bytes(), sorted(mini.path.parent.iterdir())
    for command in (["info"], ["runs"], ["lookup", "dog"], ["sql", "from synsets"]):
        run(mini, *command)
    assert (mini.path.read_bytes(), sorted(mini.path.parent.iterdir())) == before


@pytest.mark.slow
def test_a_missing_store_is_built_only_at_the_default_place(tmp_path):
    with pytest.raises(LexstoreError, match="ingest_wordnet"):
        Store(tmp_path / "mistyped.duckdb").info()
    with (tmp_path / "notes").open("w") as notes:
        rows = check_output(
            [sys.executable, "-m", "lexstore", "info", "--format", "json"],
            env=os.environ | {"LEXSTORE_DB": str(tmp_path / "new" / "it's.duckdb")},
            stderr=notes,
        )
    assert "building one with WordNet 3.0" in (tmp_path / "notes").read_text()
    assert {"property": "senses", "value": 206_978} in json.loads(rows)
