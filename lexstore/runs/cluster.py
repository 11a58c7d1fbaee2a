"""Answering a batch's chunks on the workers of a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path

import pyarrow as pa

from lexstore.db.database import Database, shared_database
from lexstore.errors import LexstoreError, missing_extra
from lexstore.runs.system import System, fingerprint

CONNECT_SECONDS = 10


def answer_on_cluster(
    db: Database, system: System, chunks: dict[int, pa.Table], scheduler: str
) -> Iterator[tuple[int, pa.Table]]:
    """Yield each chunk's number and answers as they finish. Dask reruns a lost worker's chunks."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError as error:
        raise missing_extra("`scheduler=`", "cluster") from error
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LexstoreError(
            f"No Dask scheduler answers at {scheduler} ({error}). "
            "Give its address as in tcp://host:8786."
        ) from error
    with client:
        submit = partial(
            client.submit, _answer_chunk, db.path, system, fingerprint(db, system), pure=False
        )
        # Each chunk is copied with `take`, because pickling a slice would send the whole batch.
        numbers = {
            submit(chunk.take(pa.arange(0, len(chunk)))): number for number, chunk in chunks.items()
        }
        try:
            for future in as_completed(numbers, loop=client.loop):
                yield numbers.pop(future), future.result()
        except KilledWorker as error:
            raise LexstoreError(
                "One chunk ended several workers in turn, most likely for lack of memory. "
                "Give the workers more, and run the same command to resume."
            ) from error
        except CancelledError as error:
            raise LexstoreError(
                f"The Dask scheduler at {scheduler} was lost. Start it again, and run the same "
                "command to resume."
            ) from error


def _answer_chunk(path: Path, system: System, expected: str, chunk: pa.Table) -> pa.Table:
    if not path.exists():
        raise LexstoreError(
            f"A worker finds no store at {path}. Share or copy it to that path on every worker."
        )
    db = shared_database(path)
    if fingerprint(db, system) != expected:
        raise LexstoreError(
            f"A worker's store at {path} has another wordnet or model than this one, or the worker "
            "has another lexstore or DuckDB. Bring it up to date, and run the same command again."
        )
    return system.answer(db, chunk)
