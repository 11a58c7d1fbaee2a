"""Running a system over a batch: in chunks, with progress, and resuming after an interruption."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import chunks_of
from lexstore.errors import LexstoreError
from lexstore.progress import note, progress
from lexstore.runs.checkpoints import Checkpoints
from lexstore.runs.cluster import answer_on_cluster
from lexstore.runs.system import System, fingerprint


def run_batch(
    db: Database, system: System, items: pa.Table, scheduler: str | None = None
) -> pa.Table:
    """The system's answers, in the order of the items."""
    if items.num_rows <= system.chunk_size and scheduler is None:
        system.prepare(db)
        return system.revise(db, items, system.answer(db, items))
    with resumable_batch(db, system, items, scheduler) as answers:
        return answers


@contextmanager
def resumable_batch(
    db: Database, system: System, items: pa.Table, scheduler: str | None = None
) -> Iterator[pa.Table]:
    """Yield the answers. Their checkpoints are deleted only if the block ends without an error."""
    system.prepare(db)
    if not items.num_rows:
        yield system.answer(db, items)
        return
    checkpoints = Checkpoints(db.path, _batch_key(db, system, items))
    chunks = dict(enumerate(chunks_of(items, system.chunk_size)))
    answers = {number: kept for number in chunks if (kept := checkpoints.take(number)) is not None}
    done = sum(chunks.pop(number).num_rows for number in answers)
    if done:
        note(f"Resuming: {done:,} of {items.num_rows:,} rows were answered before.")
    with progress(system.name, items.num_rows - done) as advance:
        for number, answer in (
            _answer_here(db, system, chunks)
            if scheduler is None
            else answer_on_cluster(db, system, chunks, scheduler)
        ):
            answers[number] = answer
            checkpoints.put(number, answer)
            advance(chunks[number].num_rows)
    try:
        whole = pa.concat_tables(map(answers.pop, sorted(answers)), promote_options="permissive")
        yield system.revise(db, items, whole)
    except LexstoreError as error:
        if not checkpoints.is_whole:
            raise
        raise LexstoreError(
            f"{error} The answers are kept: the same command will pick them up."
        ) from error
    checkpoints.clear()


def _answer_here(
    db: Database, system: System, chunks: dict[int, pa.Table]
) -> Iterator[tuple[int, pa.Table]]:
    for number, chunk in chunks.items():
        system.keep_evidence(db, chunk)
        answer = system.answer(db, chunk)
        # Copy the answer: it points into DuckDB buffers that can be a hundred times its size.
        yield number, answer.take(pa.arange(0, len(answer)))


def _batch_key(db: Database, system: System, items: pa.Table) -> str:
    """A hash of the system's fingerprint and the items, which names the batch's checkpoints."""
    digest = hashlib.sha256(fingerprint(db, system).encode())
    for batch in items.to_batches():
        digest.update(batch.serialize())
    return digest.hexdigest()[:32]
