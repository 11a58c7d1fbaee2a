import os
import signal
import threading
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyarrow as pa
import pytest
from distributed import LocalCluster

from lexstore import LexstoreError
from lexstore.db.database import Database
from lexstore.placement.baselines import FirstWord
from lexstore.placement.items import as_items
from lexstore.runs.batch import run_batch

WORDS = ["cat", "spotted feline", "hot drink", "tool for cutting", "singer"]
SENSES = [{"term": f"t{n}", "pos": "n", "definition": WORDS[n % 5]} for n in range(4500)]


@pytest.fixture(scope="module")
def scheduler():
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster.scheduler_address


def test_workers_place_as_one_process_does(mini, scheduler):
    alone, spread = (
        mini.place_batch(SENSES, system="duluth4", scheduler=address).drop_columns("run_id")
        for address in (None, scheduler)
    )
    assert alone == spread


def test_workers_discriminate_as_one_process_does(mini, scheduler):
    triples = [("lion", "cat", "mane"), ("cat", "lion", "mane"), ("cat", "dog", "feline")]
    alone, spread = (
        mini.discriminate_batch(triples, system="def", scheduler=address).drop_columns("run_id")
        for address in (None, scheduler)
    )
    assert alone == spread


def test_a_killed_worker_changes_no_answer(mini, scheduler, tmp_path):
    @dataclass(frozen=True)
    class KillsOneWorker(FirstWord):
        marker: str = ""
        chunk_size = 500

        def answer(self, db, items):
            if items["item"][0].as_py() == 2000 and not Path(self.marker).exists():
                Path(self.marker).touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return FirstWord().answer(db, items)

    items = as_items(pa.Table.from_pylist(SENSES))
    spread = run_batch(mini._db, KillsOneWorker(str(tmp_path / "killed")), items, scheduler)
    assert (tmp_path / "killed").exists()
    assert spread == run_batch(mini._db, FirstWord(), items)


def test_the_learned_systems_answer_on_workers_as_in_one_process(mini, scheduler):
    triples = [("lion", "cat", "mane"), ("coffee", "sundae", "hot")]
    for answer in (
        partial(mini.place_batch, SENSES[:5]),
        partial(mini.discriminate_batch, triples),
    ):
        assert answer(scheduler=scheduler).drop_columns("run_id") == answer().drop_columns("run_id")


def test_costly_evidence_is_left_to_the_workers(mini, scheduler):
    @dataclass(frozen=True)
    class Costly(FirstWord):
        def keep_evidence(self, db, items):
            raise AssertionError("The work was done before it reached the cluster.")

    items = as_items(pa.Table.from_pylist(SENSES[:5]))
    assert run_batch(mini._db, Costly(), items, scheduler).num_rows == 5


def test_a_worker_with_another_wordnet_gives_no_answer(mini, scheduler, monkeypatch):
    """Workers are other processes, so only this one sees the changed wordnet."""
    monkeypatch.setattr(Database, "revision", "newer")
    with pytest.raises(LexstoreError, match="another wordnet or model"):
        mini.place_batch(SENSES[:2], system="first-word", scheduler=scheduler)


@pytest.mark.slow
def test_a_wrong_address_gets_a_message(mini):
    with pytest.raises(LexstoreError, match="No Dask scheduler"):
        mini.place_batch(SENSES[:2], system="first-word", scheduler="nonsense://127.0.0.1")


@pytest.mark.slow
def test_a_lost_scheduler_gets_a_message(mini):
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        threading.Timer(2, cluster.close).start()
        items = as_items(pa.Table.from_pylist(SENSES[:2]))
        with pytest.raises(LexstoreError, match="was lost"):
            run_batch(mini._db, FirstWord(), items, cluster.scheduler_address)
