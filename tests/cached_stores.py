"""Stores that are built once for all test processes, and kept until the code changes."""

import hashlib
import shutil
from functools import cache
from pathlib import Path

import duckdb
from filelock import FileLock

from lexstore import Store

ROOT = Path(__file__).parents[1]
CACHE = ROOT / ".stores_cache"
# What a store holds after an ingest and a system's first use depends on these alone.
SOURCES = [
    "migrations/**/*.py",
    "sql/**/*.sql",
    "lexstore/db/**/*.py",
    "lexstore/history/*.py",
    "lexstore/history/*.sql",
    "lexstore/ingest/**/*.py",
    "lexstore/ingest/**/*.sql",
    "lexstore/embeddings/*.py",
    "lexstore/shipped/empty-store.xz",
    "tests/miniature.py",
]


@cache
def _folder():
    digest = hashlib.sha256(duckdb.__version__.encode())
    for pattern in SOURCES:
        for path in sorted(ROOT.glob(pattern)):
            digest.update(path.read_bytes())
    folder = CACHE / digest.hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    for outdated in set(CACHE.iterdir()) - {folder}:
        shutil.rmtree(outdated, ignore_errors=True)
    return folder


def cached_store(name, build):
    """The path of the store that `build(store)` makes."""
    path = _folder() / f"{name}.duckdb"
    with FileLock(path.with_suffix(".building")):
        if not path.exists():
            unfinished = path.with_stem(f"unfinished-{name}")
            unfinished.unlink(missing_ok=True)
            with Store(unfinished) as store:
                build(store)
            unfinished.rename(path)
    return path
