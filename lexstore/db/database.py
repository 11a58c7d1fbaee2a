"""The one way to read a store and the one way to change it."""

import os
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from duckdb import DuckDBPyConnection

from lexstore.db import catalog, changes, draft, journal, migrate
from lexstore.db.connect import StoreHeldError, connect, new_cursor
from lexstore.db.read_lock import close_locked, open_locked, renew_locks
from lexstore.db.writer import transaction, writer_lock
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.version import VERSION

Value = TypeVar("Value")
Builder = Callable[["Database"], object]
Stamp = tuple[int, int] | None


class _Cache:
    """A thread-safe cache. Each value is computed once, while other threads that need it wait."""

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


class _Reader:
    """A read-only connection to one version of the file, shared by all threads.

    Only this object refers to the threads' cursors, so dropping it releases the file as soon as the
    queries that are still running have ended.
    """

    def __init__(self, path: Path, stamp: Stamp) -> None:
        self.stamp = stamp
        self.connection = connect(path, read_only=True)
        # Connect before opening a second handle. Connecting fails if this process is writing to the
        # file, and closing a handle at that point would release the writer's lock.
        file = open_locked(path)
        self.unlock = weakref.finalize(self, close_locked, file)
        _readers.add(self)
        self.version = None if draft.has_log(path) else changes.version_in(file)
        self.threads = threading.local()
        self.revision, self.cache, self.wordnet_cache = "", _Cache(), _Cache()

    def close(self) -> None:
        self.connection.close()
        self.unlock()


class Database:
    """Reads and writes a store's file. An instance is thread-safe.

    In a forked process, or once unpickled, it opens the file afresh.

    `build` is called to make the store if the file turns out to be missing.
    """

    def __init__(self, path: Path, build: Builder | None = None) -> None:
        self.path = path.expanduser().resolve()
        # Every call checks the file, and Path.stat would double the cost of that.
        self._name = os.fsencode(self.path)
        self._build = build
        self._start_closed()
        _databases.add(self)

    def _start_closed(self) -> None:
        self._opening = threading.RLock()
        self._reader: _Reader | None = None
        self._wordnet_caches: dict[str, _Cache] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.path, self._build, os.getpid())

    @property
    def revision(self) -> str:
        """A text that changes exactly when the wordnet's rows do."""
        return self._current().revision

    def read(self) -> DuckDBPyConnection:
        """This thread's read-only connection to the store as it is now."""
        reader = self._current()
        # The program may have closed a handle of its own on the file.
        renew_locks()
        if not hasattr(reader.threads, "cursor"):
            reader.threads.cursor = new_cursor(reader.connection)
        cursor: DuckDBPyConnection = reader.threads.cursor
        return cursor

    def connect(self) -> DuckDBPyConnection:
        """A read-only connection of the caller's own, for temporary objects and settings."""
        # Hold the shared reader while connecting: its file lock protects the new connection too.
        _reader = self._current()
        return connect(self.path, read_only=True)

    def cached(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """The result of `make`, cached under `key` for all threads until the store changes."""
        return self._current().cache.get(key, make)

    def cached_for_wordnet(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Like `cached`, but the value is kept until the wordnet's own rows change."""
        return self._current().wordnet_cache.get(key, make)

    @contextmanager
    def write(self, *, create: bool = False, on_copy: bool = False) -> Iterator[DuckDBPyConnection]:
        """Yield a connection in one transaction. Waits for any other writer to finish.

        With `create`, a missing store is created. A caller that changes the wordnet's tables must
        end by calling `changes.wordnet_changed`. With `on_copy`, the write goes to a copy even if
        the store has no readers, so that other tools can connect meanwhile.
        """
        if not create:
            self._require_file()
        if self._reader is None and self.path.exists():
            # Check read-only that the file is a lexstore store: opening it to write could alter it.
            with suppress(StoreHeldError), connect(self.path, read_only=True) as connection:
                migrate.revision_of(connection, self.path)
            renew_locks()
        with writer_lock(self.path), ExitStack() as afterwards:
            # After an error, its traceback keeps the closed connections from renewing the locks.
            afterwards.callback(renew_locks)
            self._drop_reader()
            with transaction(
                self.path, on_copy=on_copy, release_readers=self._release_readers
            ) as connection:
                yield connection
            # Another thread may have opened a reader during the write, on the file's old version.
            self._reader = None

    def close(self) -> None:
        """Release the file and clear the caches. The next read opens the file again."""
        self._drop_reader()
        self._wordnet_caches = {}

    def _release_readers(self) -> None:
        """Have every Database of this file in this process close it, as its queries end."""
        for database in list(_databases):
            if database.path == self.path:
                database._drop_reader()

    def _drop_reader(self) -> None:
        reader, self._reader = self._reader, None
        # Close this thread's cursor explicitly. It is idle, but a caller or a traceback may still
        # refer to it, which would keep the file open.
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
                reader = self._open()
                reader.revision = revision = changes.wordnet_revision(reader.connection)
                reader.wordnet_cache = self._wordnet_caches.get(revision, reader.wordnet_cache)
                self._wordnet_caches = {revision: reader.wordnet_cache}
                self._reader = reader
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

    def _open(self) -> _Reader:
        """Connect to the file, after upgrading it or repairing it if need be."""
        self._require_file()
        with suppress(StoreHeldError):
            if not draft.is_mid_swap(self.path):
                if draft.has_leftovers(self.path) or journal.exists(self.path):
                    self._tidy()
                if opened := self._open_if_up_to_date():
                    return opened
        with writer_lock(self.path):
            if opened := self._open_if_up_to_date():
                return opened
            note(f"Bringing {self.path} up to date for lexstore {VERSION}.")
            with transaction(self.path, release_readers=self._release_readers):
                pass
            return _Reader(self.path, self._stamp())

    def _open_if_up_to_date(self) -> _Reader | None:
        with ExitStack() as unless_returned:
            reader = unless_returned.enter_context(closing(_Reader(self.path, self._stamp())))
            if (
                migrate.revision_of(reader.connection, self.path) != migrate.revisions()[-1]
                or catalog.installed(reader.connection) != catalog.sources()
                or changes.was_edited_elsewhere(reader.connection, reader.version)
            ):
                return None
            unless_returned.pop_all()
            return reader

    def _tidy(self) -> None:
        """Merge a leftover write-ahead log or review journal into the store, and delete drafts.

        This is skipped if the store cannot be written, or if another writer holds the lock.
        """
        with connect(self.path, read_only=True) as connection:
            migrate.revision_of(connection, self.path)
            if not draft.has_log(self.path):
                with suppress(OSError):
                    draft.beside(self.path, "wal").unlink()
        with suppress(LexstoreError), writer_lock(self.path, wait=False):
            if draft.has_log(self.path) or journal.exists(self.path):
                with transaction(self.path):
                    pass


_databases: "weakref.WeakSet[Database]" = weakref.WeakSet()
_readers: "weakref.WeakSet[_Reader]" = weakref.WeakSet()


def _unpickle(path: Path, build: Builder | None, pickled_in_process: int) -> Database:
    if pickled_in_process == os.getpid():
        return Database(path, build)
    return shared_database(path, build)


@cache
def shared_database(path: Path, build: Builder | None = None) -> Database:
    """One Database for all of a worker's tasks, so that each need not open the file again."""
    return Database(path, build)


def _abandon_inherited_connections() -> None:
    """In a forked process, leave the parent's connections and caches alone for good.

    A fork copies no threads, and DuckDB crashes or hangs if it uses or frees a connection without
    its own. An extra reference keeps Python from freeing them, even at exit.
    """
    if not _databases:
        return
    import ctypes

    inherited = list(_readers), [vars(database).copy() for database in _databases]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(inherited))
    for reader in _readers:
        reader.unlock()
    for database in _databases:
        database._start_closed()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_inherited_connections)
