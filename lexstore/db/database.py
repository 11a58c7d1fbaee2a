"""The one way to read a store and the one way to change it."""

import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import duckdb
from duckdb import DuckDBPyConnection

from lexstore.db import catalog, draft, migrate
from lexstore.db.connect import StoreHeldError, connect, not_a_store
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.version import VERSION

Value = TypeVar("Value")


class _Reader(threading.local):
    connection: DuckDBPyConnection | None = None
    stamp: tuple[int, int] | None = None


class _Memory(threading.local):
    stamp: tuple[int, int] | None = None
    values: dict[Hashable, Any]


class Database:
    """A store's file. Threads may share one; each reads through its own connection.

    `build` is called to make the store if the file turns out to be missing.
    """

    def __init__(self, path: Path, build: Callable[["Database"], object] | None = None) -> None:
        self.path = path.expanduser().resolve()
        # A loop of kept answers spends a fifth of its time in Path.stat.
        self._name = str(self.path)
        self._build = build
        self._reader, self._serial_reader = _Reader(), _Reader()
        self._memory = _Memory()

    def read(self, *, serial: bool = False) -> DuckDBPyConnection:
        """This thread's read-only connection to the store as it is now.

        The `serial` one is a second, with no worker threads: handing steps over to those takes a
        third of the time of a query that reads a few rows.
        """
        reader = self._serial_reader if serial else self._reader
        if reader.connection is None or reader.stamp != self._stamp():
            self._require_file()
            reader.stamp = self._stamp()
            reader.connection = self.connect()
            if serial:
                reader.connection.execute("set threads = 1")
        return reader.connection

    def connect(self) -> DuckDBPyConnection:
        """A read-only connection of the caller's own, for temporary objects and settings."""
        self._require_file()
        with suppress(StoreHeldError):
            if not draft.is_mid_swap(self.path) and (connection := self._connect_if_current()):
                return connection
        with self._writer_lock():
            if connection := self._connect_if_current():
                return connection
            note(f"Upgrading {self.path} for lexstore {VERSION}.")
            with self._transaction():
                pass
            return connect(self.path, read_only=True)

    def cached(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """What `make` gave this thread under this key, unless the store has changed since."""
        memory, stamp = self._memory, self._stamp()
        if memory.stamp is None or memory.stamp != stamp:
            memory.stamp, memory.values = stamp, {}
        values = memory.values
        if key not in values:
            values[key] = make()
        return cast(Value, values[key])

    @contextmanager
    def write(self, *, create: bool = False) -> Iterator[DuckDBPyConnection]:
        """Yield a connection whose changes all land or all vanish. Writers take turns.

        With `create`, a missing store is made; the caller fills it and calls `catalog.refresh`.
        """
        if not create:
            self._require_file()
        with self._writer_lock(), self._transaction() as connection:
            yield connection

    def close(self) -> None:
        """Let go of the file in this thread. The next read opens it again."""
        self._memory.stamp, self._memory.values = None, {}
        for reader in (self._reader, self._serial_reader):
            if reader.connection is not None:
                reader.connection.close()
                reader.connection = None

    def _stamp(self) -> tuple[int, int] | None:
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
                f"There is no store at {self.path}. "
                f"Build one with: lexstore --db {self.path} ingest wordnet"
            )
        self._build(self)

    def _connect_if_current(self) -> DuckDBPyConnection | None:
        with ExitStack() as unless_returned:
            connection = unless_returned.enter_context(connect(self.path, read_only=True))
            is_newest = self._revision(connection) == migrate.revisions()[-1]
            if not is_newest or catalog.installed(connection) != catalog.sources():
                return None
            unless_returned.pop_all()
            return connection

    def _revision(self, connection: DuckDBPyConnection) -> str:
        """The store's revision, unless the file is not ours to touch."""
        try:
            ((revision, version),) = connection.execute(
                "select version_num, (select version from sql_objects limit 1) from alembic_version"
            ).fetchall()
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            raise not_a_store(self.path) from error
        if revision not in migrate.revisions() or _numbers(version) > _numbers(VERSION):
            raise LexstoreError(
                f"{self.path} comes from a newer lexstore than this one ({VERSION}), and was left "
                "untouched. Upgrade lexstore to open it."
            )
        return str(revision)

    @contextmanager
    def _writer_lock(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        lock = FileLock(draft.beside(self.path, "lock"))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=2)
            except Timeout:
                note(f"Waiting for another lexstore to finish writing to {self.path}.")
                lock.acquire()
        except OSError as error:
            raise self._write_failure(error) from error
        try:
            draft.recover(self.path)
            yield
        finally:
            lock.release()

    @contextmanager
    def _transaction(self) -> Iterator[DuckDBPyConnection]:
        self.close()
        revision = None
        if self.path.exists():
            with connect(self.path, read_only=True) as connection:
                revision = self._revision(connection)
        try:
            with self._writable() as connection:
                connection.begin()
                try:
                    migrate.upgrade(connection, revision)
                    if revision is not None:
                        catalog.install(connection)
                    yield connection
                    connection.commit()
                except BaseException:
                    # Closing is not enough: an interrupted commit would go on holding the file.
                    # Rolling back waits for a query that Ctrl-C left running on other threads.
                    connection.interrupt()
                    with suppress(duckdb.Error):
                        connection.rollback()
                    raise
        except (OSError, duckdb.IOException, duckdb.TransactionException) as error:
            raise self._write_failure(error) from error
        except duckdb.ConstraintException as error:
            if "foreign key" not in str(error):
                raise
            raise LexstoreError(
                f"{self.path} is as it was: a table of yours has a foreign key to rows that this "
                "would replace or remove. Make that table again without the key. `lexstore sql "
                '"from duckdb_constraints() where referenced_table is not null"` lists them.'
            ) from error

    @contextmanager
    def _writable(self) -> Iterator[DuckDBPyConnection]:
        """The store itself if nobody is reading it, else a draft."""
        in_place = None
        if self.path.exists():
            with suppress(StoreHeldError):
                in_place = connect(self.path, read_only=False)
        if in_place is not None:
            with in_place:
                yield in_place
            return
        with draft.draft_of(self.path) as copy, connect(copy, read_only=False) as connection:
            yield connection
            # Closing would also fold the log into the file, but would hide a failure to do so.
            connection.execute("checkpoint store")

    def _write_failure(self, error: Exception) -> LexstoreError:
        return LexstoreError(
            f"{self.path} could not be written, and is as it was: {error}. "
            "Check the free space and permissions there, and try again."
        )


def _numbers(version: str | None) -> list[int]:
    return [int(part) for part in (version or "").split(".") if part.isdigit()]
