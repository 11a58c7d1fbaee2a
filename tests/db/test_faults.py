"""Kills, interrupts, full disks and foreign files, with real processes."""

import resource
import shutil
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager, nullcontext
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

import duckdb
import pytest

from lexstore import Store

STALLED_WRITE = """
import sys, time
from pathlib import Path
from lexstore.db.database import Database
with Database(Path(sys.argv[1])).write(create=True) as connection:
    connection.execute("delete from synsets; create table half as from range(500000)")
    print("midway", flush=True)
    time.sleep(60)
"""
INTERRUPTED_COMMIT = """
import signal, sys, time
from pathlib import Path
from lexstore.db.database import Database
signal.signal(signal.SIGALRM, signal.default_int_handler)
db = Database(Path(sys.argv[1]))
try:
    with db.write() as connection:
        connection.execute("create table half as select md5(range::text) from range(100000)")
        signal.setitimer(signal.ITIMER_REAL, 0.005)
    time.sleep(60)
except (KeyboardInterrupt, RuntimeError):
    with db.write() as next_connection:
        next_connection.execute("drop table if exists half; create table mine as select 7 as n")
"""
KILLED_EXPORT = """
import os, pathlib, sys
from lexstore import Store
def replace(draft, target):
    os.replace(draft, target)
    if target.suffix == ".parquet":
        os.kill(os.getpid(), 9)
pathlib.Path.replace = replace
Store(sys.argv[1]).export(sys.argv[2], only=["senses", "synsets"])
"""


def start(*arguments, **options):
    """A background job ignores SIGINT, and its children would too unless it has a handler."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return Popen([sys.executable, *arguments], **options)


@contextmanager
def room_for(size):
    """Processes started meanwhile cannot make a larger file."""
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


def stop_midway(store, how):
    with start("-c", STALLED_WRITE, store.path, stdout=PIPE, stderr=DEVNULL) as writer:
        assert writer.stdout.readline() == b"midway\n"
        writer.send_signal(how)


def reader_if(wanted, store):
    return duckdb.connect(store.path, read_only=True) if wanted else nullcontext()


def assert_as_it_was_and_writable(store):
    assert store.sql("from synsets").num_rows == 32
    store.sql("create table half as select 1", write=True)
    assert not list(store.path.parent.glob("*.draft*"))


@pytest.mark.parametrize("beside_a_reader", [False, True])
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.slow
def test_a_stopped_write_leaves_the_old_state(mini, how, beside_a_reader):
    with reader_if(beside_a_reader, mini):
        stop_midway(mini, how)
    assert_as_it_was_and_writable(mini)


@pytest.mark.slow
def test_a_program_can_write_again_after_ctrl_c_during_a_commit(mini):
    assert start("-c", INTERRUPTED_COMMIT, mini.path).wait(60) == 0
    assert mini.sql("from mine").to_pylist() == [{"n": 7}]


@pytest.mark.slow
def test_a_killed_first_build_leaves_no_store(tmp_path, mini_folder):
    store = Store(tmp_path / "new.duckdb")
    stop_midway(store, signal.SIGKILL)
    assert not store.path.exists()
    store.ingest_wordnet(mini_folder)
    assert_as_it_was_and_writable(store)


def test_a_swap_that_was_cut_short_is_finished(mini, tmp_path):
    with Store(shutil.copy(mini.path, tmp_path / "next.duckdb")) as finished:
        finished.sql("create table mine as select 7 as n", write=True)
    finished.path.rename(f"{mini.path}.ready")
    assert mini.sql("from mine").to_pylist() == [{"n": 7}]


@pytest.mark.parametrize("beside_a_reader", [False, True])
def test_a_full_disk_leaves_the_old_state(mini, run, beside_a_reader):
    query = "create table half as select md5(range::text) from range(2000000)"
    with reader_if(beside_a_reader, mini), room_for(mini.path.stat().st_size + 100_000):
        message = run(mini, "sql", "--write", query, status=1).stderr
    assert "free space" in message
    assert_as_it_was_and_writable(mini)


@pytest.mark.slow
def test_the_next_command_clears_a_killed_writers_draft(mini):
    with reader_if(True, mini):
        stop_midway(mini, signal.SIGKILL)
    assert list(mini.path.parent.glob("*.draft*"))
    mini.info()
    assert not list(mini.path.parent.glob("*.draft*"))


@pytest.mark.slow
def test_a_killed_export_is_cleared_and_can_be_run_again(mini, tmp_path):
    folder, only = tmp_path / "out", ["senses", "synsets"]
    mini.export(folder, only=only)
    mini.accept([{"term": "kitten", "parent": "cat"}])
    assert start("-c", KILLED_EXPORT, mini.path, folder).wait(60) == -signal.SIGKILL
    assert list(folder.glob(".*.part"))
    mini.export(folder, only=only)
    assert not list(folder.glob(".*.part"))


def test_a_change_that_only_fits_in_the_log_is_announced_and_folded_in_later(mini, run, tmp_path):
    query = "create table mine as select md5(range::text) from range(15000)"
    mini.sql("create table filler as select md5(range::text) from range(200000)", write=True)
    with room_for(mini.path.stat().st_size // 4):
        assert "mini.duckdb.wal" in run(mini, "sql", "--write", query, process=True).stderr
    mini.info()
    with Store(shutil.copy(mini.path, tmp_path / "copy.duckdb")) as copy:
        assert copy.sql("from mine").num_rows == 15000


@pytest.mark.slow
def test_ctrl_c_during_a_query_ends_without_a_traceback(mini, tmp_path):
    marker = tmp_path / "started.csv"
    endless = (
        f"copy (select 1) to '{marker}'; "
        "create table half as select sum(range) from range(10000000000000)"
    )
    with start("-m", "lexstore", "--db", mini.path, "sql", "--write", endless, stderr=PIPE) as slow:
        while not marker.exists():
            with pytest.raises(TimeoutExpired):
                slow.wait(0.1)
        slow.send_signal(signal.SIGINT)
        try:
            assert b"Traceback" not in slow.communicate(timeout=60)[1]
        finally:
            slow.kill()
    assert slow.returncode == 130
    assert_as_it_was_and_writable(mini)


def test_a_closed_pipe_ends_quietly(mini):
    many_rows = ["--db", mini.path, "sql", "from range(500000)", "--format", "csv"]
    with start("-m", "lexstore", *many_rows, stdout=PIPE, stderr=PIPE) as writer:
        writer.stdout.readline()
        writer.stdout.close()
        assert writer.stderr.read() == b""


def other_duckdb(path):
    with duckdb.connect(path) as client:
        client.execute("create table alembic_version as select 'abc' as version_num")


def sqlite(path):
    with closing(sqlite3.connect(path)) as client:
        client.execute("create table t (n)")


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("other.duckdb", other_duckdb),
        ("other.db", sqlite),
        ("other.csv", lambda path: path.write_text("a,b\n1,2\n")),
        ("empty.duckdb", lambda path: path.touch()),
    ],
)
def test_a_file_that_is_not_a_store_is_refused_untouched(tmp_path, run, mini_folder, name, make):
    store = Store(tmp_path / name)
    make(store.path)
    before = store.path.read_bytes()
    for arguments in (["info"], ["ingest", "wordnet", mini_folder]):
        assert "not a lexstore store" in run(store, *arguments, status=1).stderr
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    "change",
    ["update alembic_version set version_num = '9999'", "update sql_objects set version = '99.0'"],
)
def test_a_store_from_a_newer_lexstore_is_refused_untouched(mini, run, change):
    with duckdb.connect(mini.path) as client:
        client.execute(change)
    before = mini.path.read_bytes()
    for arguments in (["info"], ["sql", "--write", "select 1"]):
        assert "newer lexstore" in run(mini, *arguments, status=1).stderr
    assert mini.path.read_bytes() == before


def test_a_store_cut_short_gets_a_message(mini, run):
    mini.path.write_bytes(mini.path.read_bytes()[: mini.path.stat().st_size // 2])
    assert "damaged" in run(mini, "info", status=1).stderr
