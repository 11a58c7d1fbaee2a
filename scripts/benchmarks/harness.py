"""What every benchmark shares: the stores, the peers' data, and the way of timing."""

import gc
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from timeit import timeit

from lexstore import Store

Work = Callable[[], object]

NLTK_FIRST_LOOKUP = "from nltk.corpus import wordnet; wordnet.synsets('dog')"
# Work that takes longer than this is timed once.
SECONDS_WORTH_REPEATING = 3
# A child's peak memory counts its parent's, so a small process in between takes the measurements.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


@dataclass
class Process:
    """A whole process as work to time. After a run, `megabytes` is its peak memory."""

    arguments: list[str]
    megabytes: int = 0

    def __call__(self) -> float:
        command = [sys.executable, "-S", "-c", LAUNCHER, *self.arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise SystemExit(f"{' '.join(self.arguments)} failed:\n{done.stderr}")
        duration, peak = done.stdout.split()
        self.megabytes = int(peak) // (1 << 20 if sys.platform == "darwin" else 1 << 10)
        return float(duration)


def seconds(work: Work, repeat: int = 3) -> float:
    """The shortest of some runs, which is the one least disturbed by the rest of the machine."""
    times: list[float] = []
    while len(times) < repeat and min(times, default=0) < SECONDS_WORTH_REPEATING:
        times.append(work() if isinstance(work, Process) else timeit(work, gc.enable, number=1))
    return min(times)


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

    def copy_of_store(self, name: str) -> Store:
        """A store that a topic may change."""
        self.store.close()
        return Store(shutil.copy(self.store.path, self.work / f"{name}.duckdb"))

    def command(self, *arguments: object, store: Store | None = None) -> Process:
        """`lexstore …` from a cold start. This process lets go of the store, as a user would."""
        store = store or self.store
        store.close()
        return self.python("-m", "lexstore", "--db", store.path, *arguments)

    def python(self, *arguments: object) -> Process:
        return Process([sys.executable, *map(str, arguments)])

    @cached_property
    def nltk_first_lookup(self) -> float:
        return seconds(self.python("-c", NLTK_FIRST_LOOKUP))

    @cached_property
    def wn_add(self) -> float:
        """Seconds that `wn` takes to ingest Open English WordNet, which it then has."""
        shutil.rmtree(self.work / "wn", ignore_errors=True)
        source = str(self.data / "wordnet" / "oewn.xml.gz")
        return seconds(
            self.python("-c", f"import wn; wn.add({source!r}, progress_handler=None)"), 1
        )

    def compare(
        self,
        feature: str,
        interface: str,
        ours: Work | float,
        peer_name: str,
        peer: Work | float,
        repeat: int = 3,
    ) -> None:
        """Print a row of the table. Each side is work to time, or seconds already measured."""
        own, other = (seconds(side, repeat) if callable(side) else side for side in (ours, peer))
        memory = f"{ours.megabytes:,} MB" if isinstance(ours, Process) else ""
        cells = [feature, interface, _shown(own), memory, peer_name, _shown(other)]
        print(f"| {' | '.join(cells)} | {float(f'{other / own:.2g}'):,g} |", flush=True)


def print_heading() -> None:
    print("| Work | Through | lexstore | Peak memory | Beside | Its time | Times faster |")
    print("|---|---|--:|--:|---|--:|--:|")


def _shown(duration: float) -> str:
    return f"{duration * 1000:.3g} ms" if duration < 0.9995 else f"{duration:.3g} s"
