"""A Store in other processes."""

import pickle
import subprocess
import sys

import pytest

POOL = """
import multiprocessing, subprocess, sys
from lexstore import Store

store = Store(sys.argv[1])

def first_name(word):
    return store.lookup(word)[0].name

def total(given):
    return given.sql("select sum(n)::integer as n from mine")["n"][0].as_py()

def add(number):
    store.sql(f"insert into mine values ({number})", write=True)

if __name__ == "__main__":
    store.sql("create table mine as select 1 as n", write=True)
    first_name("cat")
    with multiprocessing.get_context(sys.argv[2]).Pool(2) as pool:
        write = ["--db", sys.argv[1], "sql", "--write", "insert into mine values (10)"]
        subprocess.run([sys.executable, "-m", "lexstore", *write], check=True, capture_output=True)
        print(pool.map_async(first_name, ["cats", "teeth"]).get(60))
        pool.map_async(add, [100, 1000]).get(60)
        print(pool.map_async(total, [store] * 2).get(60), total(store))
"""
PLAIN_FORK = """
import os, sys
from lexstore import Store

store = Store(sys.argv[1])
store.lookup("cat")
if os.fork() == 0:
    store.close()
    print(store.similarity("cat", "cat").score, flush=True)
    sys.exit(0)
print(os.wait()[1], store.lookup("cats")[0].name)
"""


def printed_by(script, folder, *arguments):
    (folder / "script.py").write_text(script)
    command = [sys.executable, folder / "script.py", *arguments]
    return subprocess.check_output(command, text=True, timeout=180).splitlines()


def test_a_store_is_pickled_as_its_path(shared_mini):
    senses = shared_mini.lookup("cats")
    with pickle.loads(pickle.dumps(shared_mini)) as copy:
        assert (copy.path, copy.lookup("cats")) == (shared_mini.path, senses)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_read_and_write(mini, tmp_path, method):
    assert printed_by(POOL, tmp_path, mini.path, method) == [
        "['cat.n.01', 'tooth.n.01']",
        "[1111, 1111] 1111",
    ]


@pytest.mark.slow
def test_a_forked_process_ends_normally(mini, tmp_path):
    assert printed_by(PLAIN_FORK, tmp_path, mini.path) == ["1.0", "0 cat.n.01"]
