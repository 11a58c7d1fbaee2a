"""The one way to read a store and the one way to change it."""

import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from duckdb import DuckDBPyConnection

from lexstore.db import catalog, changes, draft, migrate
from lexstore.db.connect import StoreHeldError, connect, new_cursor
from lexstore.db.writer import transaction, writer_lock
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.version import VERSION

Value = TypeVar("Value")
Stamp = tuple[int, int] | None


class _Cache:
    """Values by key. Each is made once, while other threads that want it wait."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.RLock] = {}

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        if key not in self._values:
            with self._locks.setdefault(key, threading.RLock()):
                if key not in self._values:
                    self._values[key] = make()
        value: Value = self._values[key]
        return value


@dataclass
class _Reader:
    """One state of the file, opened once for all threads.

    Only this object holds their cursors, so dropping it lets go of the file as soon as the queries
    that are still running have ended.
    """

    stamp: Stamp
    connection: DuckDBPyConnection
    revision: str
    wordnet_cache: _Cache
    cache: _Cache = field(default_factory=_Cache)
    threads: threading.local = field(default_factory=threading.local)


class Database:
    """A store's file. Threads may share one.

    `build` is called to make the store if the file turns out to be missing.
    """

    def __init__(self, path: Path, build: Callable[["Database"], object] | None = None) -> None:
        self.path = path.expanduser().resolve()
        # Every call checks the file, and Path.stat would double the cost of that.
        self._name = os.fsencode(self.path)
        self._build = build
        self._opening = threading.RLock()
        self._reader: _Reader | None = None
        self._wordnet_caches: dict[str, _Cache] = {}

    @property
    def revision(self) -> str:
        """A text that changes exactly when the wordnet's rows do."""
        return self._current().revision

    def read(self) -> DuckDBPyConnection:
        """This thread's read-only connection to the store as it is now."""
        reader = self._current()
        if not hasattr(reader.threads, "cursor"):
            reader.threads.cursor = new_cursor(reader.connection)
        cursor: DuckDBPyConnection = reader.threads.cursor
        return cursor

    def connect(self) -> DuckDBPyConnection:
        """A read-only connection of the caller's own, for temporary objects and settings."""
        return self._open()[1]

    def cached(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """What `make` gave any thread under this key, unless the store has changed since."""
        return self._current().cache.get(key, make)

    def cached_for_wordnet(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """As `cached`, for a value that rests on the wordnet alone. Other writes leave it be."""
        return self._current().wordnet_cache.get(key, make)

    @contextmanager
    def write(self, *, create: bool = False) -> Iterator[DuckDBPyConnection]:
        """Yield a connection whose changes all land or all vanish. Writers take turns.

        With `create`, a missing store is made. Whoever fills or changes the wordnet's tables ends
        with `changes.wordnet_changed`.
        """
        if not create:
            self._require_file()
        if self._reader is None and self.path.exists():
            # Opening for writing could alter a file that is not ours.
            with suppress(StoreHeldError), connect(self.path, read_only=True) as connection:
                migrate.revision_of(connection, self.path)
        with writer_lock(self.path):
            self._drop_reader()
            with transaction(self.path) as connection:
                yield connection
            # Another thread may have opened the file meanwhile, which has now been replaced.
            self._reader = None

    def close(self) -> None:
        """Let go of the file and of all that is cached. The next read opens it again."""
        self._drop_reader()
        self._wordnet_caches = {}

    def _drop_reader(self) -> None:
        reader, self._reader = self._reader, None
        # This thread runs no query now, but a caller or a traceback may still refer to its cursor.
        if reader is not None and hasattr(reader.threads, "cursor"):
            reader.threads.cursor.close()

    def _current(self) -> _Reader:
        reader = self._reader
        if reader is not None and reader.stamp == self._stamp():
            return reader
        with self._opening:
            reader = self._reader
            if reader is None or reader.stamp != self._stamp():
                self._reader = reader = None
                stamp, connection = self._open()
                revision = changes.wordnet_revision(connection)
                cache = self._wordnet_caches.get(revision) or _Cache()
                self._wordnet_caches = {revision: cache}
                self._reader = reader = _Reader(stamp, connection, revision, cache)
            return reader

    def _stamp(self) -> Stamp:
        try:
            status = os.stat(self._name)  # noqa: PTH116
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns

    def _require_file(self) -> None:
        if self.path.exists():
            return
        if self._build is None:
            raise LexstoreError(
                f"There is no store at {self.path}. Check the name, or build one at that same "
                "path with `Store.ingest_wordnet()`."
            )
        self._build(self)

    def _open(self) -> tuple[Stamp, DuckDBPyConnection]:
        """Connect to the file, after upgrading it or repairing it if need be."""
        self._require_file()
        with suppress(StoreHeldError):
            if not draft.is_mid_swap(self.path):
                if draft.has_leftovers(self.path):
                    self._tidy()
                if opened := self._open_if_up_to_date():
                    return opened
        with writer_lock(self.path):
            if opened := self._open_if_up_to_date():
                return opened
            note(f"Bringing {self.path} up to date for lexstore {VERSION}.")
            with transaction(self.path):
                pass
            return self._stamp(), connect(self.path, read_only=True)

    def _open_if_up_to_date(self) -> tuple[Stamp, DuckDBPyConnection] | None:
        stamp = self._stamp()
        version = None if draft.has_log(self.path) else changes.file_version(self.path)
        with ExitStack() as unless_returned:
            connection = unless_returned.enter_context(connect(self.path, read_only=True))
            if (
                migrate.revision_of(connection, self.path) != migrate.revisions()[-1]
                or catalog.installed(connection) != catalog.sources()
                or changes.was_edited_elsewhere(connection, version)
            ):
                return None
            unless_returned.pop_all()
            return stamp, connection

    def _tidy(self) -> None:
        """Make the store one file again. A reader that may not, or would have to wait, reads on."""
        with connect(self.path, read_only=True) as connection:
            migrate.revision_of(connection, self.path)
            if not draft.has_log(self.path):
                with suppress(OSError):
                    draft.beside(self.path, "wal").unlink()
        with suppress(LexstoreError), writer_lock(self.path, wait=False):
            if draft.has_log(self.path):
                with transaction(self.path):
                    pass
