"""Streaming a file of word vectors into the store as a named space."""

import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import compress, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.database import Database
from lexstore.db.queries import insert
from lexstore.embeddings import spaces
from lexstore.embeddings.spaces import DEFAULT_SPACE, Space
from lexstore.errors import LexstoreError
from lexstore.ingest.vectors.files import open_vectors
from lexstore.ingest.vectors.gensim_files import download_if_named, open_pickle
from lexstore.ingest.vectors.rows import Row, VectorFile
from lexstore.progress import Advance, progress, warn

EXAMPLES_SHOWN = 3
NUMBERS_PER_BATCH = 130_000

# Each thread fills one row group, and writes it out as soon as it is full. The allocator keeps that
# memory for the next group, because allocating it again takes as long as filling it.
STREAMING_SETTINGS = """
    set memory_limit = '600MB';
    set threads = 2;
    set preserve_insertion_order = false;
    set write_buffer_row_group_count = 1;
    set allocator_flush_threshold = '2GB';
    set allocator_bulk_deallocation_flush_threshold = '2GB';
"""


class Loader:
    """Inserts a file's rows, keeping the first vector of each readable word."""

    def __init__(self, file: VectorFile, limit: int | None) -> None:
        self.file = file
        self.limit = limit
        self.seen: set[bytes] = set()
        self.rows_read = 0
        self.words_checksum = self.numbers_checksum = 0
        self.repeated: list[str] = []
        self.unreadable: list[str] = []
        self.error: BaseException | None = None
        self.schema = pa.schema(
            {"word": pa.string(), "vector": pa.list_(pa.float32(), file.dimensions)}
        )

    def insert(self, connection: DuckDBPyConnection, space: str) -> None:
        total = min((size for size in (self.file.size, self.limit) if size), default=None)
        connection.execute(STREAMING_SETTINGS)
        with progress(f"Ingesting {space}", total) as advance:
            reader = pa.RecordBatchReader.from_batches(self.schema, self._batches(advance))
            insert(connection, "embeddings", reader, space=space)
        if self.error is not None:
            raise self.error
        if not self.seen:
            raise LexstoreError(f"{self.file.name} holds no vectors. Name another file.")

    def warn_of_skipped(self, rows: list[str], reason: str) -> None:
        if rows:
            shown = ", ".join(rows[:EXAMPLES_SHOWN]) + (", …" if rows[EXAMPLES_SHOWN:] else "")
            warn(f"Skipped {len(rows):,} of {self.rows_read:,} rows because {reason}: {shown}.")

    def _batches(self, advance: Advance) -> Iterator[pa.RecordBatch]:
        rows = islice(self.file.rows, self.limit and min(self.limit, sys.maxsize))
        try:
            while batch := list(islice(rows, NUMBERS_PER_BATCH // self.file.dimensions)):
                yield self._batch(batch)
                advance(len(batch))
        except (Exception, KeyboardInterrupt) as error:
            # DuckDB drives this generator, and would turn the error into one of its own.
            self.error = error

    def _batch(self, rows: list[Row]) -> pa.RecordBatch:
        words, numbers = zip(*rows, strict=True)
        vectors = np.frombuffer(b"".join(numbers), np.float32).reshape(len(rows), -1)
        if not (finite := np.isfinite(vectors)).all():
            row = int(finite.all(axis=1).argmin())
            raise LexstoreError(
                f"{self.file.name}, row {self.rows_read + row + 1:,}: the vector of "
                f"{words[row].decode(errors='replace')[:40]!r} holds NaN or infinity. "
                "Remove the row, or get a fresh copy of the file."
            )
        is_kept = [self._admit(word) for word in words]
        kept = vectors[is_kept].ravel()
        self.words_checksum = zlib.crc32(b"\n".join([*words, b""]), self.words_checksum)
        self.numbers_checksum = zlib.crc32(kept.data, self.numbers_checksum)
        column = pa.FixedSizeListArray.from_arrays(kept, self.file.dimensions)
        return pa.record_batch([list(compress(words, is_kept)), column], schema=self.schema)

    def _admit(self, word: bytes) -> bool:
        self.rows_read += 1
        # Decoding drops the bytes that are not UTF-8, so such a word comes back shorter.
        if not word or word.decode(errors="ignore").encode() != word:
            self.unreadable.append(f"row {self.rows_read:,}")
        elif word in self.seen:
            self.repeated.append(f"{word.decode()!r} in row {self.rows_read:,}")
        else:
            self.seen.add(word)
            return True
        return False


def ingest_vectors(
    db: Database, source: Path, name: str, limit: int | None, *, pickled: bool, replace: bool
) -> Loader:
    """Make the file's vectors the space `name`. Replacing other vectors takes `replace`."""
    if name == DEFAULT_SPACE or not name.strip():
        raise LexstoreError(
            f"A space needs a name, and {DEFAULT_SPACE} is the default space's. "
            "Give another with `name=NAME`."
        )
    if limit is not None and limit < 1:
        raise LexstoreError(f"`limit={limit}` would keep no rows. It must be at least 1.")
    opened = (
        nullcontext(open_pickle(source)) if pickled else open_vectors(download_if_named(source))
    )
    with opened as file, spaces.writing_vectors(db) as connection:
        before = spaces.stored_spaces(connection).get(name)
        connection.execute("delete from embeddings where space = ?", [name])
        loader = Loader(file, limit)
        loader.insert(connection, name)
        checksum = f"{loader.words_checksum:08x}{loader.numbers_checksum:08x}"
        space = Space(name, file.dimensions, len(loader.seen), source.name, checksum)
        spaces.record_space(connection, space)
        is_replaced = before is not None and before.checksum != checksum
        if is_replaced and not replace:
            raise LexstoreError(
                f"The store has other vectors under the name {name}, and keeps them. "
                "Add `replace=True` to replace them, or give another name."
            )
        if is_replaced:
            connection.execute("delete from models where space = ?", [name])
    loader.warn_of_skipped(loader.repeated, "the word came earlier, and its first vector is kept")
    loader.warn_of_skipped(loader.unreadable, "the word is blank or not UTF-8")
    if is_replaced:
        warn(f"Replaced the earlier vectors of {name}, and dropped any model trained on them.")
    return loader
