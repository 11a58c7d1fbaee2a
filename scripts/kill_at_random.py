"""Kill lexstore's writes at random moments, and check after each that nothing was lost.

Usage: python scripts/kill_at_random.py [KILLS]

Each round starts a write, half the time beside a reader, and waits until the write has taken the
writer lock. SIGKILL follows at a random moment of the time that such a write takes from there. The
store must then hold exactly the state before or the state after, and the next round must work.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from lexstore import Store

COUNTED = ("synsets", "relations", "hypernym_closure", "runs", "placements", "dictionary_senses")
FIRST_BUILD = "first build"
ROWS = 20_000

State = tuple[object, ...] | None


def writes(glossary: Path) -> dict[str, list[str]]:
    return {
        FIRST_BUILD: ["ingest", "wordnet"],
        "dictionary": ["ingest", "dictionary", str(glossary), "--name", "mine"],
        "run": ["place", "--file", str(glossary), "--system", "random"],
        "refresh": ["sql", "--write", "delete from relations where source_id like '%7-n'"],
        "table": ["sql", "--write", "insert into mine from range(2000000)"],
    }


def state(path: Path) -> State:
    if not path.exists():
        return None
    with Store(path) as store:
        listed = store.sql("select table_name from duckdb_tables()")["table_name"].to_pylist()
        tables = [table for table in (*COUNTED, "mine") if table in listed]
        return tuple(store.sql(f"select count(*) from {table}")[0][0].as_py() for table in tables)


def is_locked(path: Path) -> bool:
    try:
        with FileLock(f"{path}.lock", timeout=0):
            return False
    except Timeout:
        return True


def write(path: Path, arguments: list[str], kill_after: float | None) -> tuple[float, bool]:
    """Return the seconds for which the lock was seen held, and whether the kill came in time."""
    command = [sys.executable, "-m", "lexstore", "--db", str(path), *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as writer:
        while writer.poll() is None and not is_locked(path):
            time.sleep(0.002)
        start = time.perf_counter()
        while writer.poll() is None and is_locked(path):
            if kill_after is not None and time.perf_counter() - start > kill_after:
                writer.kill()
            time.sleep(0.002)
        held = time.perf_counter() - start
    if writer.returncode > 0:
        raise SystemExit(f"lexstore {' '.join(arguments)} failed.")
    return held, writer.returncode < 0


def main(kills: int, folder: Path) -> None:
    glossary, start, path = folder / "terms.csv", folder / "start.duckdb", folder / "store.duckdb"
    glossary.write_text("term,definition\n" + "".join(f"t{n},a thing\n" for n in range(ROWS)))
    with Store(start) as store:
        store.ingest_wordnet()
        store.sql("create table mine as select 7::bigint as n", write=True)

    def attempt(kind: str, beside_a_reader: bool, kill_after: float | None) -> tuple[float, bool]:
        for leftover in (path, Path(f"{path}.wal"), Path(f"{path}.ready")):
            leftover.unlink(missing_ok=True)
        if kind != FIRST_BUILD:
            shutil.copy(start, path)
        with duckdb.connect(path, read_only=True) if beside_a_reader else nullcontext():
            return write(path, writes(glossary)[kind], kill_after)

    cases = [(kind, reader) for kind in writes(glossary) for reader in (False, True)]
    cases.remove((FIRST_BUILD, True))
    expected = {case: (attempt(*case, None)[0], state(path)) for case in cases}

    draw, outcomes = random.Random(8), Counter[str]()
    while outcomes.total() < kills:
        case = draw.choice(cases)
        duration, after = expected[case]
        if not attempt(*case, draw.uniform(0, duration))[1]:
            continue
        before, found = None if case[0] == FIRST_BUILD else state(start), state(path)
        if found not in (before, after):
            raise SystemExit(f"A kill during {case} left {found}, not {before} or {after}.")
        outcomes["old" if found == before else "new"] += 1
        if found is not None:
            with Store(path) as store:
                store.sql("create table next as select 1", write=True)
    print(f"{kills} kills: {outcomes['old']} left the old state and {outcomes['new']} the new.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 100, Path(scratch))
