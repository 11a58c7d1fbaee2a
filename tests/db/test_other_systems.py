"""Writing where an open file cannot be replaced, and locking where locks belong to the process."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from other_systems import have_only_posix_locks, only_on_linux, refuse_to_replace_open_files

from lexstore import LexstoreError, Store
from lexstore.db import draft

pytestmark = only_on_linux

KILLED_AFTER_A_WRITE = """
import duckdb, os, sys
client = duckdb.connect(sys.argv[1])
client.execute("create table mine as select 7 as n")
os._exit(0)
"""


def a_tool_can_write(store):
    command = [sys.executable, "-c", "import duckdb, sys; duckdb.connect(sys.argv[1])", store.path]
    fault = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert not fault or "Could not set lock" in fault
    return not fault


def test_writes_land_while_this_process_reads(mini, monkeypatch):
    refuse_to_replace_open_files(monkeypatch)
    mini.sql("create table mine (n integer)", write=True)
    is_done = threading.Event()

    def read():
        while not is_done.is_set():
            assert other.sql("from synsets").num_rows == 32

    with Store(mini.path) as other, ThreadPoolExecutor(2) as pool:
        other.info()
        readers = [pool.submit(read) for _ in range(2)]
        try:
            for number in range(3):
                mini.sql(f"insert into mine values ({number})", write=True)
        finally:
            is_done.set()
        for reader in readers:
            reader.result()
        assert other.sql("from mine")["n"].to_pylist() == [0, 1, 2]


def test_a_failed_write_never_takes_effect_and_the_log_is_kept(mini, monkeypatch):
    subprocess.run([sys.executable, "-c", KILLED_AFTER_A_WRITE, mini.path], check=True)
    assert draft.has_log(mini.path)
    refuse_to_replace_open_files(monkeypatch)
    monkeypatch.setattr(draft, "SECONDS_FOR_READERS_TO_FINISH", 0.1)
    with (
        duckdb.connect(mini.path, read_only=True),
        pytest.raises(LexstoreError, match=r"is as it was.*Close any other program"),
    ):
        mini.sql("insert into mine values (8)", write=True)
    assert mini.sql("from mine")["n"].to_pylist() == [7]
    assert {path.suffix for path in mini.path.parent.iterdir()} <= {".duckdb", ".lock"}


@pytest.mark.slow
def test_a_store_keeps_its_lock_whatever_another_closes(mini, monkeypatch):
    have_only_posix_locks(monkeypatch)
    mini.lookup("cat")
    with Store(mini.path) as other:
        other.lookup("cat")
    assert not a_tool_can_write(mini)
    mini.sql("create temp table mine as select 7")
    assert not a_tool_can_write(mini)
    with pytest.raises(LexstoreError, match="missing"):
        Store(mini.path).sql("drop table missing", write=True)
    assert not a_tool_can_write(mini)
    mini.close()
    assert a_tool_can_write(mini)
