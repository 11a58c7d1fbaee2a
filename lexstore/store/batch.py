"""Running a system over a batch: in chunks, with progress, and resuming after an interruption."""

import hashlib
import json
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa

from lexstore.errors import LexstoreError
from lexstore.progress import note, progress
from lexstore.store import catalog
from lexstore.store.database import Database
from lexstore.store.draft import beside
from lexstore.store.system import System, settings_of

ABANDONED_AFTER_SECONDS = 30 * 24 * 3600


def run_batch(
    db: Database, system: System, items: pa.Table, scheduler: str | None = None
) -> pa.Table:
    """The system's answers, in the order of the items."""
    if items.num_rows <= system.chunk_size and scheduler is None:
        system.prepare(db)
        return system.answer(db, items)
    with resumable_batch(db, system, items, scheduler) as answers:
        return answers


@contextmanager
def resumable_batch(
    db: Database, system: System, items: pa.Table, scheduler: str | None = None
) -> Iterator[pa.Table]:
    """Yield the answers. Until the block ends well, the same batch can take them up again."""
    system.prepare(db)
    if not items.num_rows:
        yield system.answer(db, items)
        return
    if hasattr(system, "prepare_items"):
        system.prepare_items(db, items)
    shelf = _Shelf(beside(db.path, "batches") / _fingerprint(db, system, items))
    chunks = {
        start: items.slice(start, system.chunk_size)
        for start in range(0, items.num_rows, system.chunk_size)
    }
    answers = {start: kept for start in chunks if (kept := shelf.take(start)) is not None}
    done = sum(chunks.pop(start).num_rows for start in answers)
    if done:
        note(f"Resuming: {done:,} of {items.num_rows:,} rows were answered before.")
    with progress(system.name, items.num_rows - done) as advance:
        for start, answer in _answer(db, system, chunks, scheduler):
            answers[start] = answer
            shelf.put(start, answer)
            advance(chunks[start].num_rows)
    try:
        yield pa.concat_tables(map(answers.pop, sorted(answers)), promote_options="permissive")
    except LexstoreError as error:
        if not shelf.is_whole:
            raise
        raise LexstoreError(
            f"{error} The answers are kept: the same command will pick them up."
        ) from error
    shelf.clear()


def _answer(
    db: Database, system: System, chunks: dict[int, pa.Table], scheduler: str | None
) -> Iterator[tuple[int, pa.Table]]:
    if scheduler is None:
        return ((start, system.answer(db, chunk)) for start, chunk in chunks.items())
    from lexstore.store.cluster import answer_on_cluster

    return answer_on_cluster(db, system, chunks, scheduler)


def _fingerprint(db: Database, system: System, items: pa.Table) -> str:
    """Equal only for batches that must get the same answers."""
    state = [
        system.name,
        system.chunk_size,
        catalog.wordnet_fingerprint(db.read()),
        catalog.sources(),
    ]
    digest = hashlib.sha256(json.dumps([*state, settings_of(db, system)]).encode())
    for batch in items.to_batches():
        digest.update(batch.serialize())
    return digest.hexdigest()[:32]


class _Shelf:
    """Answered chunks, as Arrow files beside the store.

    Keeping them is a precaution, so a folder that cannot be written does not stop the batch.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.is_whole = True

    def take(self, start: int) -> pa.Table | None:
        try:
            return pa.ipc.open_file((self._folder / f"{start}.arrow").read_bytes()).read_all()
        except (OSError, pa.ArrowInvalid):
            return None

    def put(self, start: int, answer: pa.Table) -> None:
        """A file cut short lacks its footer, so `take` passes it over."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with pa.ipc.new_file(str(self._folder / f"{start}.arrow"), answer.schema) as file:
                file.write_table(answer)
        except OSError:
            self.is_whole = False

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        with suppress(OSError):
            for other in self._folder.parent.iterdir():
                if time.time() - other.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                    shutil.rmtree(other)
            self._folder.parent.rmdir()
