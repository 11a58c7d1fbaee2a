"""What the training scripts share: their arguments, a scratch store, and the trained-on list."""

import argparse
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lexstore import Store
from lexstore.inference import shipped


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("data", type=Path, help="the folder of evaluation data")
    arguments.add_argument("--store", type=Path, help="an encoded store of WordNet 3.0 to copy")
    return arguments


@contextmanager
def scratch_store(prepared: Path | None) -> Iterator[Store]:
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder, "wordnet.duckdb")) as store:
        if prepared:
            shutil.copy(prepared, store.path)
        else:
            store.ingest_wordnet()
        yield store


def ship_keys(name: str, keys: Iterable[str]) -> None:
    """Write the file that `shipped_keys` reads."""
    lines = sorted({f"{key}\n" for key in keys})
    shipped(f"{name}-trained-on.txt").write_text("".join(lines), "ascii")
