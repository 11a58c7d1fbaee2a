"""Streaming a file of word vectors into the store as a named space."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.database import Database
from lexstore.db.queries import insert
from lexstore.embeddings.spaces import (
    DEFAULT_SPACE,
    Space,
    record_space,
    stored_spaces,
    writing_vectors,
)
from lexstore.errors import LexstoreError
from lexstore.ingest.vectors import gensim_files
from lexstore.ingest.vectors.files import VectorFile, open_vectors
from lexstore.ingest.vectors.rows import Rows
from lexstore.progress import note, progress

EXAMPLES_SHOWN = 3

# Each thread fills one row group, and writes it out as soon as it is full. Its memory is then kept
# for the next, as getting it back from the system takes as long as filling it.
STREAMING_SETTINGS = """
    set memory_limit = '600MB';
    set threads = 2;
    set preserve_insertion_order = false;
    set write_buffer_row_group_count = 1;
    set allocator_flush_threshold = '2GB';
    set allocator_bulk_deallocation_flush_threshold = '2GB';
"""


@dataclass
class Skipped:
    """Rows that were left out for one reason."""

    reason: str
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, example: str) -> None:
        self.count += 1
        if len(self.examples) < EXAMPLES_SHOWN:
            self.examples.append(example)


class Screen:
    """Turns a file's rows into Arrow batches, keeping the first vector of each readable word."""

    def __init__(self, file: VectorFile, limit: int | None) -> None:
        self.file = file
        self.limit = limit
        self.seen: set[bytes] = set()
        self.rows_read = 0
        self.checksums = (0, 0)
        self.repeated = Skipped("the word came earlier, and its first vector is kept")
        self.unreadable = Skipped("the word is blank or not UTF-8")
        self.fault: BaseException | None = None
        self.schema = pa.schema(
            {"word": pa.string(), "vector": pa.list_(pa.float32(), file.dimensions)}
        )

    def batches(self, advance: Callable[[int], object]) -> Iterator[pa.RecordBatch]:
        try:
            for rows in self.file.batches:
                room = None if self.limit is None else self.limit - self.rows_read
                taken = Rows(rows.words[:room], rows.vectors[:room])
                yield self._screen(taken)
                self.rows_read += len(taken.words)
                advance(len(taken.words))
                if self.rows_read == self.limit:
                    return
        except (Exception, KeyboardInterrupt) as fault:
            # DuckDB drives this generator, and would turn the fault into an error of its own.
            self.fault = fault

    def _screen(self, rows: Rows) -> pa.RecordBatch:
        self._require_finite(rows)
        joined = b"\n".join([*rows.words, b""])
        fresh = set(rows.words) - self.seen
        if len(fresh) == len(rows.words) and b"" not in fresh and _is_utf8(joined):
            self.seen |= fresh
        else:
            kept = [row for row, word in enumerate(rows.words) if self._admit(word, row)]
            rows = Rows([rows.words[row] for row in kept], rows.vectors[kept])
        numbers = rows.vectors.ravel()
        of_words, of_numbers = self.checksums
        self.checksums = zlib.crc32(joined, of_words), zlib.crc32(numbers.data, of_numbers)
        vectors = pa.FixedSizeListArray.from_arrays(numbers, self.file.dimensions)
        return pa.record_batch([pa.array(rows.words, pa.string()), vectors], schema=self.schema)

    def _admit(self, word: bytes, row: int) -> bool:
        if not word or not _is_utf8(word):
            self.unreadable.add(f"row {self.rows_read + row + 1:,}")
        elif word in self.seen:
            self.repeated.add(f"{word.decode()!r} in row {self.rows_read + row + 1:,}")
        else:
            self.seen.add(word)
            return True
        return False

    def _require_finite(self, rows: Rows) -> None:
        if not (finite := np.isfinite(rows.vectors)).all():
            row = int(finite.all(axis=1).argmin())
            raise LexstoreError(
                f"{self.file.name}, row {self.rows_read + row + 1:,}: the vector of "
                f"{rows.words[row].decode(errors='replace')[:40]!r} holds NaN or infinity. "
                "Remove the row, or get a fresh copy of the file."
            )


def ingest_vectors(
    db: Database, source: Path, name: str, limit: int | None, *, pickled: bool, replace: bool
) -> tuple[Space, Screen]:
    """Make the file's vectors the space `name`. Only with `replace` may they oust others."""
    _check_options(name, limit)
    with _open(source, pickled) as file, writing_vectors(db) as connection:
        before = stored_spaces(connection).get(name)
        screen = Screen(file, limit)
        connection.execute("delete from embeddings where space = ?", [name])
        _insert(connection, name, screen)
        checksum = "{:08x}{:08x}".format(*screen.checksums)
        space = Space(name, file.dimensions, len(screen.seen), source.name, checksum)
        record_space(connection, space)
        is_replaced = before is not None and before.checksum != checksum
        if is_replaced and not replace:
            raise LexstoreError(
                f"The store has other vectors under the name {name}, and keeps them. "
                "Add --replace to replace them, or give another --name."
            )
        if is_replaced:
            connection.execute("delete from models where space = ?", [name])
    for skipped in (screen.repeated, screen.unreadable):
        if skipped.count:
            note(
                f"Skipped {skipped.count:,} of {screen.rows_read:,} rows because {skipped.reason}: "
                f"{', '.join(skipped.examples)}{', …' if skipped.count > EXAMPLES_SHOWN else ''}."
            )
    if is_replaced:
        note(f"Replaced the earlier vectors of {name}, and dropped any model trained on them.")
    return space, screen


def _check_options(name: str, limit: int | None) -> None:
    if name == DEFAULT_SPACE or not name.strip():
        raise LexstoreError(
            f"A space needs a name, and {DEFAULT_SPACE} is the default space's. "
            "Give another with --name."
        )
    if limit is not None and limit < 1:
        raise LexstoreError(f"--limit must be at least 1, not {limit}.")


def _open(source: Path, pickled: bool) -> AbstractContextManager[VectorFile]:
    if gensim_files.is_downloader_name(source):
        return open_vectors(gensim_files.download(str(source)))
    return nullcontext(gensim_files.open_pickle(source)) if pickled else open_vectors(source)


def _insert(connection: DuckDBPyConnection, name: str, screen: Screen) -> None:
    total = min((size for size in (screen.file.size, screen.limit) if size), default=None)
    connection.execute(STREAMING_SETTINGS)
    with progress(f"Ingesting {name}", total) as advance:
        reader = pa.RecordBatchReader.from_batches(screen.schema, screen.batches(advance))
        insert(connection, "embeddings", reader, space=name)
    if screen.fault is not None:
        raise screen.fault
    if not screen.seen:
        raise LexstoreError(f"{screen.file.name} holds no vectors. Name another file.")


def _is_utf8(text: bytes) -> bool:
    try:
        text.decode()
    except UnicodeDecodeError:
        return False
    return True
