"""What every benchmark shares: the stores, the peers and their data."""

import os
import shutil
import zipfile
from functools import cached_property
from importlib.resources import files
from pathlib import Path

import pyarrow as pa
import pyarrow.csv

from benchmarks.table import Peer
from benchmarks.timing import Process, python, seconds
from lexstore import Store

WN_ADD = "import sys, wn; wn.add(sys.argv[1], progress_handler=None)"


class Bench:
    """`data` is the evaluation data's folder. `work` keeps what is slow to make between runs."""

    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        work.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(str(files("lexstore") / "data" / "wordnet-3.0.zip")) as archive:
            archive.extractall(work / "nltk_data" / "corpora")
        os.environ["NLTK_DATA"] = str(work / "nltk_data")
        os.environ["WN_DATA_DIR"] = str(work / "wn")

    @cached_property
    def store(self) -> Store:
        """WordNet 3.0, shared by all topics. One-off preparation belongs before the timing."""
        store = Store(self.work / "wordnet.duckdb")
        if not store.path.exists():
            store.ingest_wordnet()
        return store

    def copy_of_store(self, name: str = "copy") -> Store:
        """A store that a topic may change."""
        self.store.close()
        return Store(shutil.copy(self.store.path, self.work / f"{name}.duckdb"))

    def file(self, rows: pa.Table) -> Path:
        path = self.work / f"{rows.column_names[0]}-{len(rows)}.csv"
        pyarrow.csv.write_csv(rows, path)
        return path

    def command(self, *arguments: object, store: Store | None = None) -> Process:
        """`lexstore …` from a cold start. This process lets go of the store, as a user would."""
        store = store or self.store
        store.close()
        return python("-m", "lexstore", "--db", store.path, *arguments)

    def batch(
        self, name: str, rows: pa.Table, *options: object, store: Store | None = None
    ) -> Process:
        """A command that answers a CSV file with another, as the peers' scripts do."""
        return self.command(
            name, "--file", self.file(rows), "--format", "csv", *options, store=store
        )

    def peer(self, name: str, task: str, rows: pa.Table, *settings: object) -> Peer:
        """A task of `benchmarks.peers`, on all the rows."""
        script = python("-m", "benchmarks.peers", task, self.file(rows), *settings)
        return Peer(name, seconds(script), float(script.notes.split()[-1]) * len(rows))

    def peer_of_one(self, name: str, task: str, rows: pa.Table, *settings: object) -> Peer:
        """The task on the first row from a cold start, and on an average row once loaded."""
        loaded = self.peer(name, task, rows, *settings).loaded / len(rows)
        return self.peer(name, task, rows[:1], *settings)._replace(loaded=loaded)

    def wn_add(self, source: Path) -> Peer:
        """`wn` ingesting a WN-LMF file, which it then has alone."""
        shutil.rmtree(self.work / "wn", ignore_errors=True)
        importing = seconds(python("-c", "import wn"))
        whole = seconds(python("-c", WN_ADD, source), 1)
        return Peer("`wn.add`", whole, whole - importing)

    def give_wn_the_wordnet(self) -> None:
        """So that it answers on the same WordNet 3.0, under ids that start with lexstore-."""
        if not (mark := self.work / "wn" / "holds-wordnet-3.0").exists():
            self.wn_add(*self.store.export(self.work / "export", only=["lmf"]))
            mark.touch()
